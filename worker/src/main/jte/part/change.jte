@import dev.suture.console.view.Show
@import dev.suture.report.Wording
@param dev.suture.plan.Change change
<p class="tags">
  <span class="badge ${Show.tone(change.reversibility().label())}">${Show.sentence(Wording.of(change.reversibility()))}</span>
  <span class="badge plain">Preflight: ${Wording.of(change.checked())}</span>
</p>
@if(change.stays() != null)
  <p>${change.stays()}</p>
@endif
<figure class="diff">
  <figcaption>${change.object()}</figcaption>
  @for(String line : change.diff())
    <div class="${Show.diffTone(line)}">${line}</div>
  @endfor
</figure>
