@import dev.suture.console.view.*
@param Frame frame
@param String problem
@template.layout(frame = frame, title = "That did not work", content = @`
  <div class="narrow">
    <h1>That did not work</h1>
    @template.part.problem(problem)
    <p><a href="/">Go to the inbox</a></p>
  </div>
`)
