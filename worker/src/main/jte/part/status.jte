@import dev.suture.console.view.*
@import dev.suture.report.Wording
@param RunPage page
!{var run = page.run(); var progress = page.progress(); var resolution = page.stored().resolution();}
<div class="heading">
  <h1>${run.undoes() == null ? "" : "Undo "}${run.runbook()}</h1>
  @template.part.badge(Wording.standing(run))
  @if(resolution != null)
    @template.part.badge("resolved")
  @endif
</div>
<p class="place">${Show.place(run.target(), run.subject())}</p>
<p class="lead">${run.message()}</p>
@if(progress != null && !progress.note().isEmpty())
  <p class="muted">${progress.note()}</p>
@endif
@if(progress != null && progress.lastFailure() != null)
  <p class="notice caution">Attempt ${progress.attempt()} at ${progress.step()}, after: ${progress.lastFailure()}</p>
@endif
@if(run.outcome() == null)
  @template.part.freeze(page.freeze())
@endif
@if(!run.left().isEmpty())
  <section class="notice ${page.stored().needsAttention() ? "bad" : "plain"}">
    <h2>Left on the target</h2>
    <ul>
      @for(String left : run.left())
        <li>${left}</li>
      @endfor
    </ul>
  </section>
@endif
@if(resolution != null)
  <p class="notice good"><strong>Resolved</strong> by ${resolution.by()} at ${Show.time(resolution.at())}: ${resolution.note()}</p>
@endif
