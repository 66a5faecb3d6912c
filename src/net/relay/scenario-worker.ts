import { readHostedScenario } from "../../game/together/hosted.ts";
import { InputError } from "../../io/error.ts";

/** Why a scenario cannot be hosted, if it cannot. */
export default function faultOf(text: string): string | undefined {
  try {
    readHostedScenario(text);
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}
