import { openEntrance } from "./entrance.js";
import { watchForecast } from "./forecast.js";
import { watchForms } from "./forms.js";
import { watchKeys } from "./keys.js";
import { follow } from "./live.js";
import { recallLastTime, watchPanels } from "./panel.js";
import { watchPreferences } from "./preferences.js";
import { watchSuggestions } from "./suggest.js";

watchForecast();
watchForms();
watchPanels();
watchSuggestions();
watchPreferences();
watchKeys();
openEntrance();
follow();
recallLastTime();
document.documentElement.dataset.ready = "";
