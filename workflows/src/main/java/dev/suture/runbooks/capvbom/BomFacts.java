package dev.suture.runbooks.capvbom;

import java.util.List;

/** The TKG BOM files under a host target's folder. */
public record BomFacts(String folder, List<Bom> boms) {
  /**
   * One BOM.
   *
   * @param file its path, with links resolved
   * @param tag the tag of the CAPV controller's image
   * @param line the line of that tag, from 1
   */
  public record Bom(String file, String tag, int line) {}
}
