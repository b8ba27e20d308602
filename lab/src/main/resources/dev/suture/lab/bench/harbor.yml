- name: Take the registry label off Harbor's internal secrets
  hosts: localhost
  vars:
    overlay: harbor-tls-label.yaml
    harbors: >-
      {{ installs.resources
         | selectattr('spec.packageRef.refName', 'eq', 'harbor.tanzu.vmware.com') | list }}
    package: "{{ harbors[0].metadata.name }}"
    package_namespace: "{{ harbors[0].metadata.namespace }}"
    harbor_namespace: >-
      {{ namespaces.resources | map(attribute='metadata.name')
         | select('match', 'svc-harbor-') | first }}
  tasks:
    - name: Find the package
      kubernetes.core.k8s_info:
        api_version: packaging.carvel.dev/v1alpha1
        kind: PackageInstall
      register: installs

    - name: Read its App
      kubernetes.core.k8s_info:
        api_version: kappctrl.k14s.io/v1alpha1
        kind: App
        namespace: "{{ package_namespace }}"
        name: "{{ package }}"
      register: app

    - name: Find Harbor's namespace
      kubernetes.core.k8s_info:
        kind: Namespace
      register: namespaces

    - name: List the labelled secrets
      kubernetes.core.k8s_info: &labelled
        kind: Secret
        namespace: "{{ harbor_namespace }}"
        label_selectors: [managed-by=vmware-vRegistry]
      register: before
      no_log: true

    - name: See which clusters are rolling
      kubernetes.core.k8s_info:
        api_version: controlplane.cluster.x-k8s.io/v1beta1
        kind: KubeadmControlPlane

    - name: Prove the fault
      ansible.builtin.assert:
        that:
          - harbors | length == 1
          - not harbors[0].spec.paused | default(false)
          - harbors[0].status.version == '2.11.2+vmware.1-tkg.1'
          - app.resources[0].status.conditions[0].type == 'ReconcileSucceeded'
          - before.resources | rejectattr('metadata.name', 'eq', 'harbor-tls') | list | length > 0

    - name: Attach the overlay
      ansible.builtin.import_tasks: attach.yml

    - name: Wait for the labels to go
      kubernetes.core.k8s_info: *labelled
      register: secrets
      no_log: true
      until: secrets.resources | map(attribute='metadata.name') | list == ['harbor-tls']
      retries: 300
      delay: 1
