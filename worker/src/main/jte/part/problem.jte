@param String text
@if(!text.isEmpty())
  <p class="notice bad" role="alert">${text}</p>
@endif
