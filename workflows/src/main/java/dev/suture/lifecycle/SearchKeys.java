package dev.suture.lifecycle;

import io.temporal.common.SearchAttributeKey;
import java.util.List;

/**
 * The attributes by which runs are filtered in Temporal. A worker registers them before it polls.
 */
public final class SearchKeys {
  public static final SearchAttributeKey<String> RUNBOOK =
      SearchAttributeKey.forKeyword("SutureRunbook");
  public static final SearchAttributeKey<String> TARGET =
      SearchAttributeKey.forKeyword("SutureTarget");
  public static final SearchAttributeKey<String> STATE =
      SearchAttributeKey.forKeyword("SutureState");
  public static final SearchAttributeKey<String> OUTCOME =
      SearchAttributeKey.forKeyword("SutureOutcome");

  public static final List<SearchAttributeKey<String>> ALL =
      List.of(RUNBOOK, TARGET, STATE, OUTCOME);

  private SearchKeys() {}
}
