package dev.suture.carvel;

import dev.suture.catalog.ChangeHandler;
import dev.suture.catalog.CheckHandler;
import dev.suture.kubernetes.Resource;
import dev.suture.kubernetes.Right;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a runbook module needs in order to attach an overlay. */
public final class Overlays {
  public static final List<ChangeHandler<?>> CHANGES =
      List.of(new CreateSecretHandler(), new AnnotationHandler());
  public static final CheckHandler<?> RECONCILE = new ReconcileCheck();

  private Overlays() {}

  /** The rights to attach, follow and remove an overlay. A null namespace means all. */
  public static List<Right> rights(@Nullable String namespace) {
    List<Right> rights = new ArrayList<>();
    rights.addAll(Right.of(Packages.INSTALLS, namespace, "get", "list", "patch"));
    rights.addAll(Right.of(Packages.APPS, namespace, "get"));
    rights.addAll(Right.of(Resource.SECRETS, namespace, "get", "create", "delete"));
    return rights;
  }
}
