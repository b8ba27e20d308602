package dev.suture.console;

import static com.google.common.net.UrlEscapers.urlFormParameterEscaper;

import dev.suture.run.Run;
import org.jspecify.annotations.Nullable;

/** Where browsers reach Suture and Temporal's UI. */
public record Links(String publicUrl, @Nullable String temporalUiUrl, String temporalNamespace) {
  @Nullable String inTemporal(Run run) {
    if (temporalUiUrl == null) {
      return null;
    }
    return "%s/namespaces/%s/workflows/%s/%s/timeline"
        .formatted(
            temporalUiUrl.replaceFirst("/+$", ""),
            segment(temporalNamespace),
            segment(run.workflowId()),
            segment(run.executionId()));
  }

  private static String segment(String text) {
    return urlFormParameterEscaper().escape(text).replace("+", "%20");
  }
}
