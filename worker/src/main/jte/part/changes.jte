@import dev.suture.console.view.RunPage
@import dev.suture.run.Applied
@param RunPage page
@if(!page.run().changes().isEmpty())
  <h2>Changes</h2>
  <ol class="cards">
    @for(Applied applied : page.run().changes())
      <li class="card">
        <div class="heading">
          <h3>${applied.change().summary()}</h3>
          @template.part.badge(applied.status().label())
        </div>
        @if(!applied.note().isEmpty())
          <p>${applied.note()}</p>
        @endif
        @if(page.stage() == null)
          @template.part.change(applied.change())
        @endif
      </li>
    @endfor
  </ol>
@endif
