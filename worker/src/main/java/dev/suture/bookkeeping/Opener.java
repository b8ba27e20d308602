package dev.suture.bookkeeping;

import dev.suture.launch.Requests;
import dev.suture.launch.Restraints;
import dev.suture.launch.Setup;
import dev.suture.launch.Subject;
import dev.suture.ledger.Limits;
import dev.suture.ledger.Opened;
import dev.suture.ledger.Opening;
import dev.suture.run.Outcome;
import dev.suture.run.Request;
import dev.suture.run.Run;
import dev.suture.run.State;
import dev.suture.run.Trigger;
import dev.suture.store.Store;
import dev.suture.text.BadInputException;
import dev.suture.text.Text;
import java.util.Map;

/** Checks a new run. One started in Temporal has met none of the launcher's checks. */
final class Opener {
  private final Store store;
  private final Setup setup;
  private final Restraints restraints;

  Opener(Store store, Setup setup) {
    this.store = store;
    this.setup = setup;
    this.restraints = new Restraints(store, setup);
  }

  Opened open(Opening opening) {
    Request request = Request.of("", Map.of(), Trigger.TEMPORAL);
    try {
      request = Requests.read(opening.input());
      return accept(opening, request);
    } catch (BadInputException e) {
      Opened.Stop stop = new Opened.Stop(Outcome.REFUSED, String.valueOf(e.getMessage()));
      return new Opened(run(opening, "", request), request, stop, null, Limits.DEFAULT, null);
    }
  }

  private Opened accept(Opening opening, Request request) {
    Subject subject = setup.subject(opening.runbook(), request.target(), request.parameters());
    Run run = run(opening, subject.name(), request);
    Run undone = request.undoes() == null ? null : undone(request.undoes(), run);
    Opened.Stop stop = null;
    if (run.trigger().source() == Trigger.Source.ALERT) {
      stop =
          restraints
              .reason(subject)
              .map(why -> new Opened.Stop(Outcome.SUPPRESSED, why))
              .orElse(null);
    }
    Limits limits = setup.terms(run.runbook(), run.target()).limits();
    return new Opened(run, request, stop, subject.siteQueue(), limits, undone);
  }

  private Run undone(String id, Run undoing) {
    Run earlier =
        store
            .runs()
            .find(id)
            .orElseThrow(
                () ->
                    new BadInputException("there is no run '" + Text.shorten(id, 80) + "' to undo"))
            .run();
    if (earlier.state() != State.FINISHED) {
      throw new BadInputException("run " + id + " has not finished, so it cannot be undone");
    }
    if (earlier.undoes() != null) {
      throw new BadInputException("run " + id + " is itself an undo");
    }
    if (!earlier.runbook().equals(undoing.runbook())
        || !earlier.target().equals(undoing.target())
        || !earlier.parameters().equals(undoing.parameters())) {
      throw new BadInputException(
          "run %s was %s on %s with parameters %s, and its undo must be the same"
              .formatted(id, earlier.runbook(), earlier.target(), earlier.parameters()));
    }
    return earlier;
  }

  private static Run run(Opening opening, String subject, Request request) {
    return Run.starting(
        opening.workflowId(),
        opening.executionId(),
        opening.runbook(),
        subject,
        request,
        opening.at());
  }
}
