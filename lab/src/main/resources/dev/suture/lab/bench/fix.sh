#!/bin/sh
# Two runbooks by hand: diagnose, attach the overlay, and wait for the result.
#   fix.sh harbor
#   fix.sh conflict NAMESPACE CLUSTER
set -eu
here=$(dirname "$0")

fail() {
  echo "$1" >&2
  exit 1
}

await() {
  deadline=$(($(date +%s) + 300))
  until "$@"; do
    [ "$(date +%s)" -lt $deadline ] || fail "Gave up waiting for: $*"
    sleep 0.05
  done
}

app() {
  kubectl get apps.kappctrl.k14s.io "$package" -n "$namespace" -o "jsonpath=$1"
}

# The App keeps its old condition for a while, so "kubectl wait" would return too early.
reconciled() {
  # shellcheck disable=SC2046 # One word for each field.
  set -- $(app '{.metadata.generation} {.status.observedGeneration} {.status.conditions[0].type}
    {.spec.template[*].ytt.inline.pathsFrom[*].secretRef.name}')
  [ "$*" = "$1 $1 ReconcileSucceeded $package-fix" ]
}

attach() {
  kubectl create secret generic "$package-fix" -n "$namespace" --from-file="fix.yaml=$here/$1"
  kubectl annotate packageinstall "$package" -n "$namespace" \
    "ext.packaging.carvel.dev/ytt-paths-from-secret-name.fix=$package-fix"
  await reconciled
}

labelled() {
  kubectl get secrets -n "$harbor" -l managed-by=vmware-vRegistry -o name
}

only_public_labelled() {
  [ "$(labelled)" = secret/harbor-tls ]
}

harbor() {
  # shellcheck disable=SC2046 # One word for each field.
  set -- $(kubectl get packageinstalls -A -o 'jsonpath=
    {range .items[?(@.spec.packageRef.refName=="harbor.tanzu.vmware.com")]}
    {.metadata.namespace} {.metadata.name} {.status.version} {.spec.paused}{end}')
  [ $# -eq 3 ] || fail "There is not exactly one Harbor package, or it is paused."
  namespace=$1 package=$2
  [ "$3" = 2.11.2+vmware.1-tkg.1 ] || fail "This is not the faulty release."
  [ "$(app '{.status.conditions[0].type}')" = ReconcileSucceeded ] || fail "The package is failing."
  harbor=$(kubectl get namespaces -o name | sed -n 's|^namespace/\(svc-harbor-.*\)|\1|p')
  labelled | grep -qvx secret/harbor-tls || fail "No internal secret has the label."
  kubectl get kubeadmcontrolplanes -A
  attach harbor-tls-label.yaml
  await only_public_labelled
}

machines() {
  kubectl get machines -n "$namespace" -o 'jsonpath={.items[*].status.phase}' \
    -l "cluster.x-k8s.io/control-plane,cluster.x-k8s.io/cluster-name=$cluster"
}

node_running() {
  phases=$(machines)
  case $phases in
    '' | *Provision*) false ;;
  esac
}

conflict() {
  namespace=$1 cluster=$2 package=$2-kapp-controller
  paused=$(kubectl get packageinstall "$package" -n "$namespace" -o 'jsonpath={.spec.paused}')
  [ "$paused" != true ] || fail "The package is paused."
  case $(app '{.status.usefulErrorMessage}') in
    *spec.selector*'field is immutable'*) ;;
    *) fail "The package does not fail on the selector." ;;
  esac
  kubectl get clusters,machines,kubeadmcontrolplanes -n "$namespace" \
    -l "cluster.x-k8s.io/cluster-name=$cluster"
  attach kapp-controller-conflict.yaml
  await node_running
}

case ${1:-} in
  harbor | conflict) "$@" ;;
  *) fail "Usage: fix.sh harbor | fix.sh conflict NAMESPACE CLUSTER" ;;
esac
