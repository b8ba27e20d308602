package dev.suture.lab.carvel;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** What a package deploys. Register it with {@code @AutoService}; one instance serves every App. */
public interface CarvelPackage {
  /** As in a PackageInstall's {@code spec.packageRef.refName}. */
  String refName();

  /** Fresh copies of the package's documents, before overlays. */
  List<ObjectNode> render(PackageRun run);

  /** Does what kapp would with the overlaid documents, and returns when they are ready. */
  void deploy(PackageRun run, List<ObjectNode> documents) throws KappError;
}
