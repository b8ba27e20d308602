@import dev.suture.console.view.*
@import dev.suture.runbook.RunbookInfo
@param Frame frame
@param RunbooksPage page
@template.layout(frame = frame, title = "Runbooks", content = @`
  <div class="narrow">
    <h1>Runbooks</h1>
    <ul class="cards">
      @for(RunbookInfo runbook : page.runbooks())
        <li class="card linked">
          <div class="heading">
            <h2><a href="/runbooks/${runbook.name()}">${runbook.name()}</a></h2>
            <span class="badge plain">${runbook.targetKind()}</span>
          </div>
          <p>${runbook.summary()}</p>
          <p class="muted">${runbook.alert() == null ? "Runs on request" : "Alert: " + runbook.alert()}</p>
        </li>
      @endfor
    </ul>
  </div>
`)
