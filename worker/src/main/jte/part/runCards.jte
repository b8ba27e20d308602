@import dev.suture.run.Run
@import java.util.List
@param dev.suture.console.view.Frame frame
@param String heading
@param List<Run> runs
@if(!runs.isEmpty())
  <h2>${heading} <span class="count">${runs.size()}</span></h2>
  <ul class="cards">
    @for(Run run : runs)
      @template.part.runCard(frame, run)
    @endfor
  </ul>
@endif
