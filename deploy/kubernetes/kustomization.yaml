# The worker, with read-only rights on its own cluster. See docs/deploy.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - ../rbac
  - worker.yaml

configMapGenerator:
  - name: suture
    namespace: suture-system
    files: [suture.yaml]

images:
  # Set newName to where you pushed the image that the Dockerfile builds.
  - name: suture
    newName: registry.example.com/suture
    newTag: 0.1.0
