package dev.molt.internal.control.command;

import dev.molt.host.Engine;
import dev.molt.internal.core.input.PendingInput;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.session.PlayState;
import dev.molt.internal.core.session.Session;

/**
 * The commands {@code play}, {@code pause}, {@code step}, {@code stop} and {@code restart}, and those that simulate
 * input, such as {@code key}.
 */
record PlayCommands(Session session, Engine engine, GameThread game) {
    Reply play() {
        session.play();
        return state();
    }

    Reply pause() {
        if (session.state() == PlayState.STOPPED) {
            return Reply.failure("The game is stopped, so there is nothing to pause. Type 'play' or 'step'.");
        }
        session.pause();
        return state();
    }

    Reply stop() {
        session.stop();
        return state();
    }

    Reply restart() {
        session.stop();
        return play();
    }

    Reply key(String name, boolean down) {
        engine.key(name, down);
        return Reply.done(name + " is " + (down ? "down" : "up"));
    }

    Reply axis(String name, float value) {
        engine.axis(name, value);
        return Reply.done(name + " is at " + value);
    }

    Reply mouse(float x, float y) {
        engine.mouse(x, y);
        return Reply.done("the mouse is at " + x + ", " + y);
    }

    Reply wheel(float notches) {
        engine.wheel(notches);
        return Reply.done("the wheel turns by " + notches);
    }

    Reply type(String text) {
        engine.type(text);
        String typed = PendingInput.typable(text);
        return Reply.done("typed " + Wording.count(typed.codePointCount(0, typed.length()), "character")
                + (typed.equals(text) ? "" : ". Enter, Tab and Backspace are not text: use 'key enter down'"));
    }

    Reply step(long count) {
        return game.call(new StepCommand(session, count)::runSlice, this::state);
    }

    private Reply state() {
        long frame = session.world().frame();
        return Reply.of(
                Json.object().put("state", session.state().toString()).put("frame", frame),
                session.state() == PlayState.PAUSED
                        ? "paused at frame " + frame
                        : session.state().toString());
    }
}
