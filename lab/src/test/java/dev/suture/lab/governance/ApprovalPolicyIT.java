package dev.suture.lab.governance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.audit.Action;
import dev.suture.audit.AuditRecord;
import dev.suture.json.Json;
import dev.suture.lab.Lab;
import dev.suture.lab.testing.Result;
import dev.suture.lab.testing.SharedLab;
import dev.suture.lab.testing.TestWorker;
import dev.suture.run.Event;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedLab.class)
class ApprovalPolicyIT {

  @Test
  void onlyTwoVerifiedPeopleOfTheGroupOtherThanTheStarterOpenTheGate(Lab lab) throws IOException {
    try (TestWorker worker = TestWorker.on(lab).configure(ApprovalPolicyIT::fourEyes).start()) {
      Trail trail = new Trail(worker);
      Fault fault = Fault.plant(worker);
      String id = fault.start();
      JsonNode run = worker.awaitGate(id);
      String digest = run.at("/gate/digest").asText();

      assertThat(approve(worker, "operator", id, digest).err()).contains("their own run");
      assertThat(approve(worker, "viewer", id, digest).err()).contains("none of the groups");
      approve(worker, "approver", id, digest).succeeded();
      worker.awaitRun(id, "one approval", now -> now.at("/gate/approvedBy").size() == 1);
      assertThat(approve(worker, "approver", id, digest).err()).contains("already approved");
      String claim = Json.write(Map.of("by", "admin", "plan", digest));
      new TemporalCli(worker).workflow(run, "signal", "--name=approve", "--input=" + claim);

      await().until(() -> !trail.texts(id, Event.Type.SIGNAL_IGNORED).isEmpty());
      assertThat(trail.texts(id, Event.Type.SIGNAL_IGNORED))
          .singleElement()
          .asString()
          .contains("only verified");
      assertThat(worker.show(id).path("state").asText()).isEqualTo("awaiting-approval");
      assertThat(fault.writes()).isEmpty();

      approve(worker, "admin", id, digest).succeeded();

      worker.awaitOutcome(id, "fixed");
      assertThat(fault.writes()).isEqualTo(Fault.FIX);
      assertThat(trail.texts(id, Event.Type.DECIDED))
          .containsExactly("Approved by approver (verified)", "Approved by admin (verified)");
      assertThat(trail.of(id))
          .filteredOn(record -> record.is(Action.REFUSED))
          .extracting(AuditRecord::by)
          .containsExactly("operator", "viewer", "approver");
      trail.assertIntact();
    }
  }

  /** Everyone has the role, so that each refusal is the policy's. */
  private static void fourEyes(ObjectNode config) {
    config
        .withObject("/policy/approval")
        .put("quorum", 2)
        .put("allowOwnRun", false)
        .putArray("groups")
        .add("sre");
    List.of("operator", "viewer")
        .forEach(user -> config.withArray("/users/" + user + "/roles").add("approver"));
    List.of("operator", "approver", "admin")
        .forEach(user -> config.withArray("/users/" + user + "/groups").add("sre"));
  }

  private static Result approve(TestWorker worker, String user, String run, String digest) {
    return worker.cliAs(user, "approve", run, "--plan", digest);
  }
}
