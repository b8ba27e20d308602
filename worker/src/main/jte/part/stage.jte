@import dev.suture.plan.*
@param Stage stage
@for(Check check : stage.preconditions())
  @template.part.check(role = "First wait:", check = check, afterChanges = false)
@endfor
<ol class="cards steps">
  @for(Change change : stage.changes())
    <li class="card ${change.reversibility().label()}">
      <h3>${change.summary()}</h3>
      @template.part.change(change)
      @for(Check check : change.then())
        @template.part.check(role = "Then wait:", check = check)
      @endfor
    </li>
  @endfor
</ol>
@for(Check check : stage.checks())
  @template.part.check(role = "Verify:", check = check)
@endfor
