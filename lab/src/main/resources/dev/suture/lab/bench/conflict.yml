# Each host of the inventory is a cluster, named NAMESPACE.CLUSTER.
- name: Let kapp replace the kapp-controller Deployment
  hosts: all
  connection: local
  vars:
    ansible_python_interpreter: "{{ ansible_playbook_python }}"
    overlay: kapp-controller-conflict.yaml
    package_namespace: "{{ inventory_hostname.split('.')[0] }}"
    cluster: "{{ inventory_hostname.split('.')[1] }}"
    package: "{{ cluster }}-kapp-controller"
  tasks:
    - name: Read the package
      kubernetes.core.k8s_info:
        api_version: packaging.carvel.dev/v1alpha1
        kind: PackageInstall
        namespace: "{{ package_namespace }}"
        name: "{{ package }}"
      register: install

    - name: Read its App
      kubernetes.core.k8s_info:
        api_version: kappctrl.k14s.io/v1alpha1
        kind: App
        namespace: "{{ package_namespace }}"
        name: "{{ package }}"
      register: app

    - name: Read the cluster
      kubernetes.core.k8s_info:
        api_version: cluster.x-k8s.io/v1beta1
        kind: Cluster
        namespace: "{{ package_namespace }}"
        name: "{{ cluster }}"

    - name: Read its control plane
      kubernetes.core.k8s_info:
        api_version: controlplane.cluster.x-k8s.io/v1beta1
        kind: KubeadmControlPlane
        namespace: "{{ package_namespace }}"
        label_selectors: ["cluster.x-k8s.io/cluster-name={{ cluster }}"]

    - name: Read the control plane's Machines
      kubernetes.core.k8s_info: &machines
        api_version: cluster.x-k8s.io/v1beta1
        kind: Machine
        namespace: "{{ package_namespace }}"
        label_selectors:
          - cluster.x-k8s.io/control-plane
          - cluster.x-k8s.io/cluster-name={{ cluster }}

    - name: Prove the fault
      ansible.builtin.assert:
        that:
          - not install.resources[0].spec.paused | default(false)
          - "'spec.selector' in app.resources[0].status.usefulErrorMessage"
          - "'field is immutable' in app.resources[0].status.usefulErrorMessage"

    - name: Attach the overlay
      ansible.builtin.import_tasks: attach.yml

    - name: Wait for the new node
      kubernetes.core.k8s_info: *machines
      register: machines
      until: machines.resources | map(attribute='status.phase') | unique | list == ['Running']
      retries: 300
      delay: 1
