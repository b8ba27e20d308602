package dev.suture.report;

import java.util.List;
import java.util.StringJoiner;

/** Headed, indented blocks of lines with a gap between them. An empty block is left out. */
final class Sections {
  private final Style style;
  private final StringJoiner blocks = new StringJoiner("\n\n");

  Sections(Style style) {
    this.style = style;
  }

  void add(String heading, List<String> lines) {
    if (!lines.isEmpty()) {
      blocks.add(style.bold(heading) + "\n  " + String.join("\n  ", lines));
    }
  }

  void add(String block) {
    if (!block.isEmpty()) {
      blocks.add(block);
    }
  }

  @Override
  public String toString() {
    return blocks.toString();
  }
}
