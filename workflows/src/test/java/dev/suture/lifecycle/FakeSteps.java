package dev.suture.lifecycle;

import com.fasterxml.jackson.databind.JsonNode;
import dev.suture.plan.ChangeSpec;
import dev.suture.plan.Check;
import dev.suture.plan.CheckSpec;
import dev.suture.plan.Command;
import dev.suture.plan.Diagnosis;
import dev.suture.plan.Edit;
import dev.suture.plan.Plan;
import dev.suture.plan.Receipt;
import dev.suture.plan.Reversibility;
import dev.suture.step.CheckResult;
import dev.suture.step.InspectCall;
import dev.suture.step.Steps;
import dev.suture.step.Trouble;
import dev.suture.step.WriteCall;
import io.temporal.activity.Activity;
import io.temporal.activity.DynamicActivity;
import io.temporal.common.converter.EncodedValues;
import io.temporal.failure.ApplicationFailure;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/**
 * A target that remembers which steps were called. A step is named by its activity and its spec's
 * name, such as {@code Write a}, {@code UndoWrite a} or {@code Look a}.
 */
final class FakeSteps implements DynamicActivity {
  final List<String> calls = new CopyOnWriteArrayList<>();
  final List<WriteCall> writes = new CopyOnWriteArrayList<>();
  final Map<String, Supplier<Object>> scripted = new ConcurrentHashMap<>();
  volatile Diagnosis diagnosis;

  record Write(String name, Reversibility reversibility, String stays) implements ChangeSpec {
    @Override
    public String summary() {
      return "Write " + name;
    }

    @Override
    public String object() {
      return name;
    }

    @Override
    public List<Edit> edits() {
      return List.of(new Edit(name, "old", "new"));
    }

    @Override
    public List<Command> commands() {
      return List.of();
    }

    @Override
    public List<Command> undoCommands() {
      return List.of(Command.of("unset", name));
    }
  }

  record Look(String name, Check.Response onFailure, Check.Response onDeadline)
      implements CheckSpec {
    @Override
    public String summary() {
      return "Look " + name;
    }

    @Override
    public Duration deadline() {
      return Duration.ofMinutes(1);
    }
  }

  @Override
  public Object execute(EncodedValues arguments) {
    String type = Activity.getExecutionContext().getInfo().getActivityType();
    if (type.equals(Steps.INSPECT)) {
      List<String> done = arguments.get(0, InspectCall.class).doneStages();
      return scripted.getOrDefault(type, () -> remaining(done)).get();
    }
    String step = type + " " + arguments.get(0, JsonNode.class).at("/spec/name").asText();
    calls.add(step);
    if (type.equals("Look")) {
      return scripted
          .getOrDefault(step, () -> new CheckResult(CheckResult.Status.PASSED, "seen"))
          .get();
    }
    writes.add(arguments.get(0, WriteCall.class));
    return scripted.getOrDefault(step, Receipt::written).get();
  }

  private Diagnosis remaining(List<String> done) {
    Plan plan = diagnosis.plan();
    return diagnosis.withPlan(
        plan.withStages(
            plan.stages().stream().filter(stage -> !done.contains(stage.name())).toList()));
  }

  void fail(String step, Trouble trouble) {
    scripted.put(
        step,
        () -> {
          throw ApplicationFailure.newBuilder()
              .setMessage("trouble with " + step)
              .setType(trouble.name())
              .setNonRetryable(!trouble.retryable())
              .setDetails(trouble.mayHaveLanded(), trouble == Trouble.NO_ANSWER)
              .build();
        });
  }

  void settle(String check, CheckResult.Status status) {
    scripted.put(check, () -> new CheckResult(status, "as scripted"));
  }
}
