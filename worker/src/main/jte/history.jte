@import dev.suture.console.view.*
@import dev.suture.report.Wording
@import dev.suture.store.StoredRun
@param Frame frame
@param HistoryPage page
@template.layout(frame = frame, title = "History", content = @`
  <h1>History</h1>
  <form class="filters" action="/runs" aria-label="Filters">
    @template.part.select("Target", "target", page.targets(), page.filter("target"))
    @template.part.select("Runbook", "runbook", page.runbooks(), page.filter("runbook"))
    @template.part.select("Outcome", "outcome", page.outcomes(), page.filter("outcome"))
    <label>Person <input name="person" value="${page.filter("person")}" autocapitalize="none"></label>
    <label>From <input type="date" name="since" value="${page.filter("since")}"></label>
    <label>Before <input type="date" name="until" value="${page.filter("until")}"></label>
    <button>Filter</button>
  </form>
  @template.part.chart(page.chart())
  @if(page.runs().isEmpty())
    <p class="empty">${page.filters().isEmpty() ? "There are no runs yet." : "No run matches these filters."}</p>
  @else
    <table class="list history">
      <thead><tr><th>Run</th><th>Status</th><th>Started</th><th>Took</th></tr></thead>
      <tbody>
      @for(StoredRun stored : page.runs())
        !{var run = stored.run();}
        <tr>
          <td>
            <a href="/runs/${run.id()}">${run.undoes() == null ? "" : "Undo "}${run.runbook()}</a>
            <div class="muted">${Show.place(run.target(), run.subject())}</div>
          </td>
          <td>
            @template.part.badge(Wording.standing(run))
            @if(stored.resolution() != null)
              @template.part.badge("resolved")
            @endif
          </td>
          <td>${Show.time(run.startedAt())} <div class="muted">${run.trigger().describe()}</div></td>
          <td>${Show.took(run)}</td>
        </tr>
      @endfor
      </tbody>
    </table>
  @endif
  @if(page.older() != null)
    <p><a href="${page.older()}" rel="next">Older runs</a></p>
  @endif
`)
