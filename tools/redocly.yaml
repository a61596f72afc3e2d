extends: [recommended]
rules:
  # Every daemon is its user's own, so the description has no public server to name.
  no-server-example.com: off
  info-license: off
  info-license-strict: off
