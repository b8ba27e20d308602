#!/bin/sh
# Creates Suture's namespace unless it is there. The server's port opens before it can answer.
set -u

for _ in $(seq 60); do
  if temporal operator namespace describe --namespace suture >/dev/null 2>&1; then
    exit 0
  fi
  temporal operator namespace create --namespace suture --retention 720h || sleep 2
done
echo "Temporal did not create the namespace suture." >&2
exit 1
