package dev.suture.plan;

import dev.suture.text.Text;

/** One thing read from the target that supports the verdict. It never holds a secret. */
public record Evidence(String label, String text) {
  private static final int LIMIT = 1500;

  public Evidence {
    text = Text.shorten(Text.oneLine(text), LIMIT);
  }
}
