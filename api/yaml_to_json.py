"""Usage: yaml_to_json.py SOURCE TARGET"""

import json
import sys
from pathlib import Path

import yaml

Path(sys.argv[2]).write_text(json.dumps(yaml.safe_load(Path(sys.argv[1]).read_bytes()), indent=1) + "\n")
