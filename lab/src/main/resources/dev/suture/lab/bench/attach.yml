# Attaches the file "overlay" to "package" in "package_namespace", and waits for the App to use it.
- name: Create the overlay secret
  kubernetes.core.k8s:
    definition:
      apiVersion: v1
      kind: Secret
      metadata:
        namespace: "{{ package_namespace }}"
        name: "{{ package }}-fix"
      stringData:
        fix.yaml: "{{ lookup('ansible.builtin.file', overlay, rstrip=false) }}"

- name: Annotate the PackageInstall
  kubernetes.core.k8s:
    state: patched
    merge_type: merge
    api_version: packaging.carvel.dev/v1alpha1
    kind: PackageInstall
    namespace: "{{ package_namespace }}"
    name: "{{ package }}"
    definition:
      metadata:
        annotations:
          ext.packaging.carvel.dev/ytt-paths-from-secret-name.fix: "{{ package }}-fix"

- name: Wait for the App to reconcile with the overlay
  kubernetes.core.k8s_info:
    api_version: kappctrl.k14s.io/v1alpha1
    kind: App
    namespace: "{{ package_namespace }}"
    name: "{{ package }}"
  register: after
  until:
    - (package ~ '-fix') in (after.resources[0].spec.template | to_json)
    - after.resources[0].status.observedGeneration == after.resources[0].metadata.generation
    - after.resources[0].status.conditions[0].type == 'ReconcileSucceeded'
  retries: 300
  delay: 1
