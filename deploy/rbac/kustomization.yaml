# Suture's account, with read-only rights. Apply a runbook's file to let it run that runbook.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - account.yaml
  - scan.yaml
