#!/bin/bash
# Gives kubelet and kube-proxy the EC2 private DNS name as the node's name.
# It always exits 0, since a failed pre-start leaves the worker down.
# BOSH starts both processes afterwards, so nothing needs a restart.
set -u

jobs="${1:-/var/vcap/jobs}"
marker='# Node name set by suture-aws-hostname'
call='curl [^()`|;&]*/latest/meta-data/hostname["'\'']?( *[)`|]| *$)'

say() { echo "suture-aws-hostname: $*"; }
give_up() { say "ERROR: NOT PATCHED: $*"; }

# Accepts only a name that EC2 itself gives to this address.
ec2_name() {
  local own="ip-${1//./-}|i-[0-9a-f]+"
  local domain='ec2|[a-z0-9-]+\.compute'
  host "$1" | awk '/domain name pointer/ { sub(/\.$/, "", $NF); print $NF }' |
    grep -E -m 1 "^($own)\.($domain)\.internal$"
}

patch() {
  local file="$1" draft="$1.suture"
  if [ ! -f "$file" ]; then
    give_up "$file: file not found"
  elif grep -qxF "$marker" "$file"; then
    say "already patched: $file"
  elif ! grep -qE "$call" "$file"; then
    give_up "$file: line not found"
  elif [ -z "$name" ]; then
    give_up "$file: the reverse lookup of '$address' gave no EC2 private DNS name"
  elif cp -p "$file" "$draft" &&
    sed -E "s#$call#echo $name\1#g" "$file" >"$draft" &&
    printf '\n%s\n' "$marker" >>"$draft" &&
    bash -n "$draft" && mv "$draft" "$file"; then
    say "patched: $file now uses $name"
  else
    rm -f "$draft"
    give_up "$file: could not be rewritten"
  fi
}

address=$(ip -4 -o address show dev eth0 | awk '{ sub(/\/.*/, "", $4); print $4; exit }')
name=''
[ -z "$address" ] || name=$(ec2_name "$address")

patch "$jobs/kubelet/bin/kubelet_ctl"
patch "$jobs/kube-proxy/bin/kube_proxy_ctl"
exit 0
