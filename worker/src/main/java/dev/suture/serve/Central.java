package dev.suture.serve;

import dev.suture.api.Api;
import dev.suture.api.CampaignsApi;
import dev.suture.api.SsoApi;
import dev.suture.api.TargetsApi;
import dev.suture.api.WorkaroundQuery;
import dev.suture.api.WorkaroundsApi;
import dev.suture.bookkeeping.GateWatcher;
import dev.suture.bookkeeping.Ledger;
import dev.suture.bookkeeping.Reaper;
import dev.suture.config.Config;
import dev.suture.config.LiveConfig;
import dev.suture.console.Backend;
import dev.suture.console.Console;
import dev.suture.console.Links;
import dev.suture.fleet.service.CampaignApprovals;
import dev.suture.fleet.service.CampaignDriver;
import dev.suture.fleet.service.CampaignReaper;
import dev.suture.fleet.service.CampaignService;
import dev.suture.fleet.service.Inspector;
import dev.suture.fleet.service.UndoPlans;
import dev.suture.http.Replies;
import dev.suture.http.Router;
import dev.suture.identity.Authenticator;
import dev.suture.identity.People;
import dev.suture.identity.Role;
import dev.suture.intake.AlertsApi;
import dev.suture.intake.Intake;
import dev.suture.inventory.ReachChecks;
import dev.suture.inventory.SiteInquiry;
import dev.suture.json.Json;
import dev.suture.launch.Approvals;
import dev.suture.launch.Launcher;
import dev.suture.launch.Setup;
import dev.suture.notify.CampaignNotices;
import dev.suture.notify.Notifier;
import dev.suture.recovery.Reconciler;
import dev.suture.scan.SiteFindings;
import dev.suture.sso.SingleSignOn;
import dev.suture.store.Store;
import dev.suture.store.Token;
import dev.suture.temporal.SearchAttributes;
import dev.suture.temporal.Workers;
import dev.suture.workarounds.WorkaroundGauge;
import dev.suture.workarounds.Workarounds;
import io.temporal.client.WorkflowClient;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What only a central server has: workflows, the store, the API and the console. */
final class Central {
  private static final Logger LOG = LoggerFactory.getLogger(Central.class);
  private static final Duration REAP_EVERY = Duration.ofSeconds(10);

  private final Core core;
  private final Parts parts;
  private final LiveConfig config;
  private final Clock clock = Clock.systemUTC();
  private final Store store;
  private final SingleSignOn sso;
  private final Setup setup;
  private final Launcher launcher;
  private final Notifier notifier;
  private final CampaignService campaigns;
  private final Inspector inspector;
  private final Workarounds workarounds;
  private final SiteFindings findings;

  Central(Core core, Parts parts, Inspector inspector) {
    this.inspector = inspector;
    this.core = core;
    this.parts = parts;
    config = core.config();
    SearchAttributes.register(core.temporal());
    Config first = config.get();
    store = parts.own(Store.open(first.storage(), first.folder()));
    sso = new SingleSignOn(() -> config.get().sso(), store, clock);
    setup =
        new Setup(
                core.catalog(),
                core::targets,
                () -> config.get().policy(),
                sso.and(People.configured(() -> config.get().users())),
                core.taskQueue(),
                clock)
            .carrying(new CampaignApprovals(store));
    launcher = new Launcher(core.temporal().client(), store, setup);
    campaigns = new CampaignService(core.temporal().client(), store, launcher, setup);
    UndoPlans undoPlans = new UndoPlans(core.temporal().client(), setup, inspector);
    workarounds = parts.own(new Workarounds(store.runs(), core::targets, undoPlans::plan, clock));
    SiteInquiry sites =
        new SiteInquiry(core.temporal().client(), site -> Setup.siteQueue(core.taskQueue(), site));
    findings = parts.own(new SiteFindings(core.scan()::latest, core.targets(), sites::findings));
    store.addListener(RunLog::write);
    notifier =
        parts.own(
            new Notifier(
                store,
                () -> config.get().notifications(),
                first.folder(),
                core.web()::publicUrl,
                core.metrics().registry()));
    notifier.addSource(new CampaignNotices());
    core.metrics().watch(store, setup);
    core.health().needs("store", store::ping);
    Authenticator.unusableTokens(first.users()).forEach(problem -> LOG.warn("{}", problem));
  }

  void startWork(Workers workers) {
    Reconciler reconciler = parts.own(new Reconciler(core.temporal().client(), store, setup));
    reconciler.check();
    CampaignDriver driver = new CampaignDriver(store, launcher, setup, campaigns, inspector);
    workers.startCentral(
        core.taskQueue(), new Ledger(store, launcher, setup), core.steps(), driver);
    parts.own(new CampaignReaper(campaigns)).start(REAP_EVERY);
    parts.own(new Reaper(core.temporal().client(), store, clock)).start(REAP_EVERY);
    reconciler.start(REAP_EVERY);
    parts
        .own(new HealedRuns(findings::latest, store.runs()::unfinishedExcept, launcher::recheck))
        .start();
    parts
        .own(
            new WorkaroundGauge(
                workarounds,
                core.catalog(),
                () -> config.get().scan().runs(),
                clock,
                core.metrics().registry()))
        .start();
    findings.start();
    notifier.start();
    GateWatcher gates = parts.own(new GateWatcher(store, launcher));
    config.onAdopt(gates::adopted);
    gates.start();
  }

  Router routes() {
    WorkflowClient client = core.temporal().client();
    Authenticator authenticator =
        new Authenticator(() -> config.get().users(), this::issuedTo, sso::authenticate);
    Router router =
        new Router(
            authenticator,
            (user, runId, message) -> store.audit().refused(runId, user.name(), message));
    Approvals approvals = new Approvals(client, store, setup);
    new Api(store, launcher, approvals, setup, authenticator).addTo(router);
    new SsoApi(sso, store).addTo(router);

    new CampaignsApi(store, campaigns, clock, router).add();
    new TargetsApi(core.targets(), parts.own(new ReachChecks(core.targets()))).addTo(router);

    new WorkaroundsApi(
            new WorkaroundQuery(workarounds, core.catalog(), core::targets, clock), campaigns)
        .addTo(router);
    Intake intake =
        parts.own(new Intake(() -> config.get().routes(), launcher, core.metrics().registry()));
    new AlertsApi(intake).addTo(router);

    Backend backend =
        new Backend(
            store,
            launcher,
            approvals,
            campaigns,
            workarounds,
            core.catalog(),
            core::targets,
            findings::latest,
            intake.unrouted(),
            clock);
    new Console(backend, authenticator, sso, this::links).addTo(router);

    router.get(
        "/api/v1/status",
        Role.VIEWER,
        (context, user) -> {
          // The problem may name any target or user.
          String problem = user.canEverywhere(Role.VIEWER) ? config.problem().orElse(null) : null;
          Replies.json(
              context,
              200,
              Json.object()
                  .put("user", user.name())
                  .put("url", core.web().publicUrl())
                  .put("temporalUiUrl", core.temporalUiUrl())
                  .put("temporalAddress", core.temporal().address())
                  .put("configProblem", problem));
        });
    return router;
  }

  private Links links() {
    return new Links(core.web().publicUrl(), core.temporalUiUrl(), core.temporal().namespace());
  }

  private Optional<String> issuedTo(String hash) {
    return store
        .tokens()
        .byHash(hash)
        .filter(token -> token.validAt(clock.instant()))
        .map(Token::user);
  }
}
