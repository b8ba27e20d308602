@import dev.suture.console.view.*
@import dev.suture.report.Wording
@import dev.suture.scan.*
@param Frame frame
@param FindingsPage page
@template.layout(frame = frame, title = "Findings", content = @`
  <div class="narrow">
    <h1>Findings</h1>
    @if(page.surveys().isEmpty())
      <p class="empty">Nothing is scanned: scanning is off, or no runbook applies to your targets.</p>
    @elseif(page.faults().isEmpty())
      <p class="empty">No fault was found${page.unchecked().isEmpty() ? "" : " in what could be checked"}.</p>
    @else
      <h2>Faults <span class="count">${page.faults().size()}</span></h2>
      <ul class="cards">
        @for(FindingsPage.Fault fault : page.faults())
          @template.part.fault(frame, fault)
        @endfor
      </ul>
    @endif
    @if(!page.unchecked().isEmpty())
      <h2>Could not check <span class="count">${page.unchecked().size()}</span></h2>
      <ul class="rows">
        @for(Survey survey : page.unchecked())
          <li>
            <strong>${survey.runbook()}</strong> on ${survey.target()}
            <p class="muted">${survey.reason()}</p>
            @for(Finding finding : FindingsPage.undiagnosed(survey))
              <p class="muted">${finding.subject()} ${finding.reason()}</p>
            @endfor
          </li>
        @endfor
      </ul>
    @endif
    @if(!page.unrouted().isEmpty())
      <h2>Alerts with no route <span class="count">${page.unrouted().size()}</span></h2>
      <ul class="rows">
        @for(var alert : page.unrouted())
          <li>
            <code>${Wording.of(alert.labels())}</code>
            <p class="muted">${Show.sentence(alert.reason())} (deliveries: ${alert.deliveries()}, the last from ${alert.by()} at ${Show.time(alert.lastSeen())})</p>
          </li>
        @endfor
      </ul>
    @endif
    @if(!page.clear().isEmpty())
      <h2>Checked, with no fault <span class="count">${page.clear().size()}</span></h2>
      <ul class="rows">
        @for(Survey survey : page.clear())
          <li>
            <strong>${survey.runbook()}</strong> on ${survey.target()}
            <p class="muted">${survey.reason()} Checked ${Show.span(survey.at(), frame.now())} ago.</p>
          </li>
        @endfor
      </ul>
    @endif
  </div>
`)
