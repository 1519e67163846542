// Speaking, with a voice of the device's own, since any other would send the words to a server.

/** A browser may never report the end of a speech, so nobody waits for one longer than this. */
const LONGEST_SPEECH_MS = 4000;

/** A browser loads its voices when they are first asked for, so there may be none at first. */
export function localVoice(): SpeechSynthesisVoice | undefined {
  const voices = window.speechSynthesis?.getVoices() ?? [];
  const english = voices.filter(({ localService, lang }) => localService && lang.startsWith("en"));
  return english.find((voice) => voice.default) ?? english[0];
}

/** Says a text in place of any before it, and resolves at its end. */
export function say(text: string): Promise<unknown> {
  const voice = localVoice();
  if (!voice) return Promise.resolve();
  const speech = Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang });
  return new Promise((ended) => {
    Object.assign(speech, { onend: ended, onerror: ended });
    setTimeout(ended, LONGEST_SPEECH_MS);
    speechSynthesis.cancel();
    speechSynthesis.speak(speech);
  });
}
