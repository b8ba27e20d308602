package dev.suture.console;

import dev.suture.api.RunAccess;
import dev.suture.console.view.Refusal;
import dev.suture.console.view.RunPage;
import dev.suture.identity.Role;
import dev.suture.identity.User;
import dev.suture.policy.Actor;
import dev.suture.run.Decision.Choice;
import dev.suture.run.Run;
import dev.suture.store.StoredRun;
import dev.suture.text.BadInputException;
import io.javalin.http.Context;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A run's page, and what can be done from it. */
final class RunRoutes {
  private final Site site;
  private final Backend backend;
  private final Supplier<Links> links;
  private final RunAccess access;

  @FunctionalInterface
  private interface RunAction {
    /** Returns the id of the run to show next. */
    String act(String runId, Actor actor, Form form);
  }

  RunRoutes(Site site, Backend backend, Supplier<Links> links) {
    this.site = site;
    this.backend = backend;
    this.links = links;
    this.access = site.accessTo(backend.store());
  }

  void add() {
    site.page("/runs/{run}", (context, user) -> show(context, user, Refusal.NONE));
    action("approve", Role.APPROVER, this::approve);
    action("reject", Role.APPROVER, this::reject);
    action("cancel", Role.OPERATOR, this::cancel);
    action("undo", Role.OPERATOR, this::undo);
    action("resolve", Role.OPERATOR, this::resolve);
  }

  /** A refused action shows the run's page again, with the reason and with what was typed. */
  private void action(String verb, Role role, RunAction action) {
    site.form(
        "/runs/{run}/" + verb,
        role,
        (context, user, form) -> {
          Run run = access.find(context, user, role, verb).run();
          try {
            Html.redirect(context, "/runs/" + action.act(run.id(), RunAccess.actor(user), form));
          } catch (RuntimeException e) {
            Problem problem = Problem.of(e);
            context.status(problem.status());
            show(context, user, new Refusal(verb, problem.message(), form.fields()));
          }
        });
  }

  private String approve(String runId, Actor actor, Form form) {
    return decide(runId, actor, Choice.APPROVE, form);
  }

  private String reject(String runId, Actor actor, Form form) {
    if (form.text("reason").isEmpty()) {
      throw new BadInputException("a rejection needs a reason");
    }
    return decide(runId, actor, Choice.REJECT, form);
  }

  /** The digest is the one that the page showed, never the run's present one. */
  private String decide(String runId, Actor actor, Choice choice, Form form) {
    backend.approvals().decide(runId, actor, choice, form.text("plan"), form.text("reason"));
    return runId;
  }

  private String cancel(String runId, Actor actor, Form form) {
    backend.launcher().cancel(runId, actor, form.text("reason"));
    return runId;
  }

  private String undo(String runId, Actor actor, Form form) {
    return backend.launcher().undo(runId, actor).run().id();
  }

  private String resolve(String runId, Actor actor, Form form) {
    backend.store().runs().resolve(runId, actor.name(), form.text("note"));
    return runId;
  }

  private void show(Context context, User user, Refusal refusal) {
    StoredRun stored = access.find(context, user, Role.VIEWER, "see");
    Run run = stored.run();
    RunPage.Rights rights =
        new RunPage.Rights(
            obstacle(run, user, Choice.APPROVE),
            obstacle(run, user, Choice.REJECT),
            user.can(Role.OPERATOR, run.target()));
    RunPage page =
        new RunPage(
            stored,
            backend.store().audit().of(run.id()),
            backend.launcher().progress(run).orElse(null),
            links.get().inTemporal(run),
            backend.store().freezes().current().orElse(null),
            rights,
            refusal);
    site.show(context, "run", page);
  }

  private @Nullable String obstacle(Run run, User user, Choice choice) {
    if (!user.can(Role.APPROVER, run.target())) {
      return "deciding needs the approver role on " + run.target();
    }
    return backend.approvals().obstacle(run, RunAccess.actor(user), choice).orElse(null);
  }
}
