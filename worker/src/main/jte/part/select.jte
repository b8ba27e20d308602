@import java.util.List
@param String label
@param String name
@param List<String> options
@param String chosen
<label>
  ${label}
  <select name="${name}">
    <option value="">Any</option>
    @for(String option : options)
      <option selected="${option.equals(chosen)}">${option}</option>
    @endfor
    @if(!chosen.isEmpty() && !options.contains(chosen))
      <option selected>${chosen}</option>
    @endif
  </select>
</label>
