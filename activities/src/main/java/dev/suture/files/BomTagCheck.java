package dev.suture.files;

import dev.suture.catalog.CheckHandler;
import dev.suture.catalog.Observation;
import dev.suture.runbooks.capvbom.CapvBom;
import dev.suture.runbooks.capvbom.ConfirmBomTag;
import dev.suture.targets.Target;
import java.util.Map;

/** Reads the BOM again. Nothing is on its way, so it never waits. */
final class BomTagCheck implements CheckHandler<ConfirmBomTag> {
  @Override
  public Class<ConfirmBomTag> type() {
    return ConfirmBomTag.class;
  }

  @Override
  public Observation observe(ConfirmBomTag spec, Target target, Map<String, String> data) {
    String tag = BomFile.read(HostTarget.of(target).get(spec.file())).tag();
    if (!tag.equals(spec.tag())) {
      return new Observation.Failed(
          "Somebody else has set the tag in %s to %s.".formatted(spec.file(), tag));
    }
    return new Observation.Passed("The BOM names CAPV %s. %s".formatted(tag, CapvBom.NEXT_STEP));
  }
}
