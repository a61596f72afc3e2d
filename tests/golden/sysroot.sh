#!/usr/bin/env bash
# sysroot.sh FOLDER: unpacks the core's libraries for arm64 into this absolute path.
# apt runs on a state of its own, so it needs no root and the machine's packages and architectures stay as they are.
set -euo pipefail

sysroot=$1
packages=(libjansson-dev libsodium-dev libdeflate-dev libqhull-dev)
[[ $(cat "$sysroot/packages" 2>/dev/null) != "${packages[*]}" ]] || exit 0

state=$(mktemp -d)
trap 'rm -rf "$state"' EXIT
mkdir -p "$state"/{lists,cache/archives}/partial
touch "$state/status"
cat >"$state/apt.conf" <<END
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
#clear APT::Architectures;
APT::Architecture "arm64";
APT::Architectures { "arm64"; };
APT::Sandbox::User "$(id -un)";
Acquire::Languages "none";
Dir::State "$state";
Dir::State::status "$state/status";
Dir::Cache "$state/cache";
Debug::NoLocking "true";
END

# shellcheck source=/dev/null
source /etc/os-release
if [[ $ID == ubuntu ]]; then # which keeps arm64 in an archive apart
    echo "deb [signed-by=/usr/share/keyrings/ubuntu-archive-keyring.gpg] http://ports.ubuntu.com/ubuntu-ports" \
        "$VERSION_CODENAME main universe" >"$state/sources.list"
    echo "Dir::Etc::SourceList \"$state/sources.list\"; Dir::Etc::SourceParts \"-\";" >>"$state/apt.conf"
fi

echo "Unpacking for arm64 into $sysroot: ${packages[*]}"
# A source of other software may have nothing for arm64; the download then says whether it mattered.
apt-get -qq -c "$state/apt.conf" update || true
apt-get -qq -c "$state/apt.conf" install --yes --download-only --no-install-recommends "${packages[@]}"

mkdir -p "$sysroot/usr/lib"
ln -sfn usr/lib "$sysroot/lib"
for package in "$state"/cache/archives/*.deb; do
    dpkg-deb --fsys-tarfile "$package" | tar --extract --keep-directory-symlink --directory "$sysroot"
done
echo "${packages[*]}" >"$sysroot/packages"
