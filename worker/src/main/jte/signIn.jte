@import dev.suture.console.view.*
@param Frame frame
@param String next
@param String problem
@template.layout(frame = frame, title = "Sign in", content = @`
  <form class="card sign-in" method="post" action="/sign-in">
    <h1>Sign in</h1>
    @template.part.problem(Show.sentence(problem))
    <input type="hidden" name="next" value="${next}">
    <label>Token <input type="password" name="token" autocomplete="current-password" required autofocus></label>
    <button class="primary">Sign in</button>
    <p class="muted">Use your API token. An admin can make one with <code>suture token create</code>.</p>
  </form>
`)
