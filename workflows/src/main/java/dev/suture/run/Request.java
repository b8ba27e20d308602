package dev.suture.run;

import dev.suture.plan.FollowOn;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A workflow's input. A person types only {@code target} and {@code parameters}. It holds no
 * policy, so that a run meets the same rules however it was started.
 *
 * @param undoes the id of the finished run whose changes this one removes
 * @param patience how long to wait for a target that does not answer yet
 * @param then follow-ons handed down by the run that this one follows
 */
public record Request(
    String target,
    Map<String, String> parameters,
    @Nullable Trigger trigger,
    @Nullable String undoes,
    @Nullable Duration patience,
    List<FollowOn> then) {

  public static Request of(String target, Map<String, String> parameters, Trigger trigger) {
    return new Request(target, parameters, trigger, null, null, List.of());
  }

  public static Request undo(Run run, Trigger trigger) {
    return new Request(run.target(), run.parameters(), trigger, run.id(), null, List.of());
  }
}
