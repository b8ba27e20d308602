package dev.suture.capv;

import static dev.suture.runbooks.capv.CapvDatacenter.DEPLOYMENT;
import static dev.suture.runbooks.capv.CapvDatacenter.NAMESPACE;

import com.google.auto.service.AutoService;
import dev.suture.catalog.ChangeHandler;
import dev.suture.catalog.CheckHandler;
import dev.suture.catalog.RunbookModule;
import dev.suture.kubernetes.KubernetesTarget;
import dev.suture.kubernetes.Resource;
import dev.suture.kubernetes.Right;
import dev.suture.kubernetes.Rights;
import dev.suture.plan.Diagnosis;
import dev.suture.runbook.Parameters;
import dev.suture.runbook.RunbookInfo;
import dev.suture.runbooks.capv.CapvDatacenter;
import dev.suture.targets.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Installs {@code capv-datacenter}. */
@AutoService(RunbookModule.class)
public final class CapvDatacenterModule implements RunbookModule {
  private final CapvDatacenter runbook = new CapvDatacenter();

  @Override
  public RunbookInfo info() {
    return runbook.info();
  }

  @Override
  public Diagnosis diagnose(Target target, Parameters parameters) {
    return runbook.diagnose(CapvInspection.read(KubernetesTarget.of(target)), parameters);
  }

  @Override
  public Optional<String> relapse(Target target, Parameters parameters) {
    return Optional.of(
        "The controller goes back to v0.7.11, which stops reconciling VSphereClusters while vCenter has several datacenters.");
  }

  @Override
  public List<String> missingRights(Target target) {
    List<Right> rights = new ArrayList<>();
    rights.addAll(Right.onObject(Deployments.DEPLOYMENTS, NAMESPACE, DEPLOYMENT, "get", "patch"));
    rights.addAll(Right.of(Deployments.PODS, NAMESPACE, "list"));
    rights.addAll(Right.of(new Resource("", "v1", "pods/log"), NAMESPACE, "get"));
    rights.addAll(Right.of(CapvInspection.VSPHERE_CLUSTERS, null, "get", "list"));
    return Rights.missing(KubernetesTarget.of(target), rights);
  }

  @Override
  public List<ChangeHandler<?>> changes() {
    return List.of(new SetImageHandler());
  }

  @Override
  public List<CheckHandler<?>> checks() {
    return List.of(new RolloutCheck(), new VSphereClusterCheck());
  }
}
