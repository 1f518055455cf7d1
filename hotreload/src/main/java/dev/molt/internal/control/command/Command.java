package dev.molt.internal.control.command;

import dev.molt.internal.control.document.SceneStore;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A request to a running engine, as data. {@link CommandParser} makes one from text, and the windows construct theirs.
 * Those that change the world are in {@link WorldEdit}.
 *
 * <p>An actor is given by its name or as {@code #id}, and a field by its {@link FieldPath}. Both are looked up on the
 * game thread when the command runs, so a command holds no script object and can be run again after a reload.
 */
public sealed interface Command
        permits WorldEdit,
                Command.Simple,
                Command.StepFrames,
                Command.SetKey,
                Command.MoveAxis,
                Command.MoveMouse,
                Command.TurnWheel,
                Command.TypeText,
                Command.RewindFrames,
                Command.RewindSeconds,
                Command.Seek,
                Command.StartLoop,
                Command.ShowTrail,
                Command.FindLastChange,
                Command.BreakOnChange,
                Command.SetSpeed,
                Command.WriteReplay,
                Command.TakeScreenshot,
                Command.GetField,
                Command.Inspect,
                Command.Keep,
                Command.CopyActors,
                Command.MakePrefab,
                Command.ApplyOverride,
                Command.SaveScene,
                Command.OpenScene,
                Command.CreateScene,
                Command.Help {
    /**
     * Calls this command's handler. This method is the switch over all commands: a record that lacks it does not
     * compile. It runs on the sender's thread.
     */
    Reply dispatch(Handlers on);

    /** The commands that have no arguments. */
    enum Simple implements Command {
        PLAY,
        PAUSE,
        STOP,
        RESTART,
        PLAYBACK,
        RERUN,
        END_LOOP,
        HIDE_TRAIL,
        BREAK_ON_ERRORS,
        CLEAR_BREAKPOINTS,
        TIMELINE,
        STATUS,
        RELOAD,
        LIST_ACTORS,
        LIST_SCRIPTS,
        LIST_SCENES,
        STATS,
        LOG,
        LEAKS,
        RECOVER,
        DISCARD_AUTOSAVES,
        MIGRATE,
        QUIT;

        @Override
        public Reply dispatch(Handlers on) {
            return switch (this) {
                case PLAY -> on.game.call(on.play::play);
                case PAUSE -> on.game.call(on.play::pause);
                case STOP -> on.game.call(on.play::stop);
                case RESTART -> on.game.call(on.play::restart);
                case PLAYBACK -> on.game.call(on.time::playback);
                case RERUN -> Rerun.run(on.project, on.history, on.game);
                case END_LOOP -> on.game.call(on.time::endLoop);
                case HIDE_TRAIL -> on.game.call(on.time::hideTrail);
                case BREAK_ON_ERRORS -> on.game.call(on.time::breakOnErrors);
                case CLEAR_BREAKPOINTS -> on.game.call(on.time::clearBreakpoints);
                case TIMELINE -> on.game.call(on.time::timeline);
                case STATUS -> on.reports.status().reply();
                case RELOAD -> on.reports.reload();
                case LIST_ACTORS -> on.game.call(on.reports::actors);
                case LIST_SCRIPTS -> on.game.call(on.reports::scripts);
                case LIST_SCENES -> on.reports.scenes();
                case STATS -> on.game.call(() -> StatsCommand.of(on.project));
                case LOG -> on.reports.log();
                case LEAKS -> on.reports.leaks();
                case RECOVER -> on.game.call(() -> Reply.done(on.document.recover()));
                case DISCARD_AUTOSAVES -> on.game.call(() -> Reply.done(on.document.discardAutosaves()));
                case MIGRATE -> on.game.call(on.scenes::migrate);
                case QUIT -> on.scenes.quit();
            };
        }
    }

    record StepFrames(long count) implements Command {
        @Override
        public Reply dispatch(Handlers on) {
            return on.play.step(count);
        }
    }

    record SetKey(String name, boolean down) implements Command {
        @Override
        public Reply dispatch(Handlers on) {
            return on.game.call(() -> on.play.key(name, down));
        }
    }

    record MoveAxis(String name, float value) implements Command {
        @Override
        public Reply dispatch(Handlers on) {
            return on.game.call(() -> on.play.axis(name, value));
        }
    }

    record MoveMouse(float x, float y) implements Command {
        @Override
        public Reply dispatch(Handlers on) {
            return on.game.call(() -> on.play.mouse(x, y));
        }
    }

    record TurnWheel(float notches) implements Command {
        @Override
        public Reply dispatch(Handlers on) {
            return on.game.call(() -> on.play.wheel(notches));
        }
    }

    record TypeText(String text) implements Command {
        @Override
        public Reply dispatch(Handlers on) {
            return on.game.call(() -> on.play.type(text));
        }
    }

    record RewindFrames(long count) implements Command {
        @Override
        public Reply dispatch(Handlers on) {
            return on.game.call(() -> on.time.rewind(count));
        }
    }

    record RewindSeconds(double seconds) implements Command {
        @Override
        public Reply dispatch(Handlers on) {
            return on.game.call(() -> on.time.rewindSeconds(seconds));
        }
    }

    record Seek(long frame) implements Command {
        @Override
        public Reply dispatch(Handlers on) {
            return on.game.call(() -> on.time.seek(frame));
        }
    }

    record StartLoop(long from, long to) implements Command {
        @Override
        public Reply dispatch(Handlers on) {
            return on.game.call(() -> on.time.loop(from, to));
        }
    }

    record ShowTrail(String actor, long from, long to) implements Command {
        @Override
        public Reply dispatch(Handlers on) {
            return on.game.call(() -> on.time.trail(actor, from, to));
        }
    }

    record FindLastChange(String field) implements Command {
        @Override
        public Reply dispatch(Handlers on) {
            return on.game.call(() -> on.time.when(field));
        }
    }

    record BreakOnChange(String field) implements Command {
        @Override
        public Reply dispatch(Handlers on) {
            return on.game.call(() -> on.time.breakOnChange(field));
        }
    }

    record SetSpeed(double factor, String asTyped) implements Command {
        @Override
        public Reply dispatch(Handlers on) {
            return on.game.call(() -> on.time.speed(factor, asTyped));
        }
    }

    record WriteReplay(String name) implements Command {
        @Override
        public Reply dispatch(Handlers on) {
            return on.replays.write(name);
        }
    }

    record TakeScreenshot(String file) implements Command {
        @Override
        public Reply dispatch(Handlers on) {
            return on.screenshots.take(file);
        }
    }

    record GetField(String field) implements Command {
        @Override
        public Reply dispatch(Handlers on) {
            return on.game.call(() -> on.actors.get(field));
        }
    }

    record Inspect(String actorOrField) implements Command {
        @Override
        public Reply dispatch(Handlers on) {
            return on.game.call(() -> on.actors.inspect(actorOrField));
        }
    }

    record Keep(String field) implements Command {
        @Override
        public Reply dispatch(Handlers on) {
            return on.game.call(() -> on.recorder.keep(field));
        }
    }

    record CopyActors(List<String> actors) implements Command {
        @Override
        public Reply dispatch(Handlers on) {
            return on.game.call(() -> on.copies.copy(actors));
        }
    }

    record MakePrefab(String actor, String scene) implements Command {
        @Override
        public Reply dispatch(Handlers on) {
            return on.game.call(() -> on.prefabs.prefab(actor, scene));
        }
    }

    record ApplyOverride(String field) implements Command {
        @Override
        public Reply dispatch(Handlers on) {
            return on.game.call(() -> on.prefabs.apply(field));
        }
    }

    /** Saves the open scene under {@code name}, or to its own file if the name is null. */
    record SaveScene(@Nullable String name, SceneStore.Overwrite overwrite) implements Command {
        @Override
        public Reply dispatch(Handlers on) {
            return on.game.call(() -> on.scenes.save(name, overwrite));
        }
    }

    /**
     * Opens a scene. With {@code dropsEdits}, it does so even if the current scene's unsaved edits cannot be autosaved.
     */
    record OpenScene(String name, boolean dropsEdits) implements Command {
        public OpenScene(String name) {
            this(name, false);
        }

        @Override
        public Reply dispatch(Handlers on) {
            return on.game.call(() -> Reply.done(on.document.load(name, dropsEdits)));
        }
    }

    record CreateScene(String name) implements Command {
        @Override
        public Reply dispatch(Handlers on) {
            return on.game.call(() -> Reply.done(on.document.create(name)));
        }
    }

    record Help(@Nullable Verb verb) implements Command {
        @Override
        public Reply dispatch(Handlers on) {
            return Reply.done(verb == null ? Verb.helpLines() : verb.helpLine());
        }
    }
}
