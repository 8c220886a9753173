// The replay page.

import { startStepper } from "../games/stepper.js";

startStepper({ pause: 900 });
