package dev.molt.internal.control.command;

import static java.util.Objects.requireNonNull;

import dev.molt.MoltException;
import dev.molt.internal.control.document.Document;
import dev.molt.internal.core.report.MemoryReserve;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.script.Failure;
import dev.molt.internal.history.History;
import dev.molt.internal.reload.LiveProject;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Carries out commands. Safe on any thread but the game's: what touches the world is posted to it. */
public final class Commands {
    /** This reply is built in advance, as there may be no memory to build it when it is needed. */
    public static final Reply OUT_OF_MEMORY =
            Reply.failure("The command ran out of memory, and may be partly done. " + MemoryReserve.REMEDY + ".");

    private static final Reply NOT_A_CHANGE = Reply.misuse("It is not a command that changes the world.");

    /** Whose process the engine runs in. */
    enum Owner {
        MOLT,
        HOST
    }

    private static final Reply CANNOT_QUIT = Reply.failure(
            "This engine runs inside a host game, which Molt does not end. Close the game itself, or have it give onQuit to HotReload.builder.");

    private final LiveProject project;
    private final Document document;
    private final GameThread game;
    private final @Nullable Runnable quit;
    private final PlayCommands play;
    private final ReportCommands reports;
    private final EditCommands edits;
    private final LifecycleCommands lifecycle;
    private final ItemCommands items;
    private final PrefabCommands prefabs;
    private final CopyCommands copies;
    private final ReparentCommand reparenting;
    private final SceneCommands scenes;
    private final Screenshots screenshots;
    private final History history;
    private final TimeCommands time;
    private final RecordCommand recording;

    public Commands(LiveProject project, History history, Document document, Runnable quit) {
        this(project, history, document, quit, Owner.MOLT);
    }

    private Commands(LiveProject project, History history, Document document, @Nullable Runnable quit, Owner owner) {
        this.history = history;
        this.project = project;
        this.document = document;
        this.quit = quit;
        game = new GameThread(project.session().mailbox(), project.watchdog());
        play = new PlayCommands(project.session(), game);
        reports = new ReportCommands(project, history, document, game);
        edits = new EditCommands(project.session(), document, project.scripts());
        lifecycle = new LifecycleCommands(project.session().world(), document);
        prefabs = new PrefabCommands(project.session(), document);
        copies = new CopyCommands(project.session().world(), document);
        items = new ItemCommands(edits);
        reparenting = new ReparentCommand(edits);
        scenes = new SceneCommands(project, document, game);
        screenshots = new Screenshots(project.session().world(), game);
        time = new TimeCommands(project.session(), document, history, edits);
        recording = new RecordCommand(project.session(), document, history, game, owner);
    }

    /** For an engine inside a host game. Without {@code quit}, that command is refused. */
    public static Commands inHost(LiveProject project, History history, Document document, @Nullable Runnable quit) {
        return new Commands(project, history, document, quit, Owner.HOST);
    }

    /** Never throws. After a reply that {@link Reply#endsEngine}, a front sends it and then calls {@link #quit}. */
    public Reply execute(Supplier<Words> line) {
        try {
            return attempt(line);
        } catch (OutOfMemoryError full) {
            MemoryReserve.makeRoom();
            return OUT_OF_MEMORY;
        }
    }

    private Reply attempt(Supplier<Words> line) {
        try {
            Words words = line.get();
            String first = words.size() == 0 ? "" : words.word(0);
            Verb verb = Verb.named(first);
            if (verb == null) {
                return Reply.misuse(unknown(first));
            } else if (history.rerunTarget().isPresent() && !Rerun.ALLOWED_MEANWHILE.contains(verb)) {
                return Rerun.UNDER_WAY;
            }
            return verb.accepts(words.size() - 1) ? dispatch(verb, words) : Reply.misuse("Usage: " + verb.usage());
        } catch (MoltException refusal) {
            return Reply.refused(refusal);
        } catch (OutOfMemoryError full) {
            throw full;
        } catch (Throwable unexpected) {
            return Reply.failure(Failure.of(unexpected).message("the command failed"));
        }
    }

    /** Carries out a command of a replay file, which may only be one that changes the world. Call it on the game thread. */
    public Reply repeat(String recorded) {
        try {
            Words words = Words.ofRecorded(recorded);
            Verb verb = words.size() == 0 ? null : Verb.named(words.word(0));
            return verb != null && verb.accepts(words.size() - 1) ? change(verb, words) : NOT_A_CHANGE;
        } catch (MoltException refusal) {
            return Reply.refused(refusal);
        }
    }

    /** Makes the edits between a begin and its end one undo step, as those of a drag are. */
    public void beginGesture() {
        project.session().mailbox().post(document::beginGesture);
    }

    public void endGesture() {
        project.session().mailbox().post(document::endGesture);
    }

    public LiveProject project() {
        return project;
    }

    public History history() {
        return history;
    }

    public void quit() {
        requireNonNull(quit).run();
    }

    private Reply dispatch(Verb verb, Words words) {
        return switch (verb) {
            case PLAY -> game.call(play::play);
            case PAUSE -> game.call(play::pause);
            case STEP -> play.step(words);
            case STOP -> game.call(play::stop);
            case RESTART -> game.call(play::restart);
            case REWIND -> game.call(() -> time.rewind(words.word(1)));
            case SEEK -> game.call(() -> time.seek(words.word(1)));
            case REPLAY -> game.call(time::replay);
            case RERUN -> words.size() == 1 ? Rerun.run(project, history, game) : game.call(() -> change(verb, words));
            case LOOP -> game.call(() -> time.loop(words));
            case TRAIL -> game.call(() -> time.trail(words));
            case WHEN -> game.call(() -> time.when(words.raw(1)));
            case BREAK -> game.call(() -> time.breakOn(words.raw(1)));
            case SPEED -> game.call(() -> time.speed(words.word(1)));
            case TIMELINE -> game.call(time::timeline);
            case RECORD -> recording.write(words.word(1));
            case QUIT -> quit == null ? CANNOT_QUIT : scenes.quit();
            case STATUS -> reports.status();
            case RELOAD -> reports.reload();
            case LS -> game.call(reports::actors);
            case SCRIPTS -> game.call(reports::scripts);
            case KEY -> game.call(() -> play.key(words.word(1), words.word(2)));
            case SCREENSHOT -> screenshots.take(words.size() == 2 ? words.word(1) : words.rest(1));
            case STATS -> game.call(() -> Stats.of(project));
            case LOG -> reports.log();
            case LEAKS -> reports.leaks();
            case GET -> game.call(() -> edits.get(words.raw(1)));
            case SET,
                    SPAWN,
                    DESTROY,
                    ATTACH,
                    DETACH,
                    CLICK,
                    RESUME,
                    UNDO,
                    REDO,
                    PRUNE,
                    REPARENT,
                    ADD,
                    REMOVE,
                    MOVE,
                    DUPLICATE,
                    PASTE,
                    PLACE,
                    REVERT -> game.call(() -> change(verb, words));
            case COPY -> game.call(() -> copies.copy(words));
            case PREFAB -> game.call(() -> prefabs.prefab(words.word(1), words.word(2)));
            case APPLY -> game.call(() -> prefabs.apply(words.raw(1)));
            case CREATE -> game.call(() -> Reply.done(document.create(words.word(1))));
            case SCENES -> reports.scenes();
            case INSPECT -> game.call(() -> edits.inspect(words.word(1)));
            case KEEP -> game.call(() -> time.keep(words.raw(1)));
            case SAVE -> game.call(() -> scenes.save(words));
            case LOAD -> game.call(() -> Reply.done(document.load(words.word(1))));
            case RECOVER -> game.call(() -> scenes.recover(words));
            case MIGRATE -> game.call(scenes::migrate);
            case HELP -> help(words);
        };
    }

    /** Runs a command that changes the world, which the history must therefore record. */
    private Reply change(Verb verb, Words words) {
        return switch (verb) {
            case SET -> time.recorded(words, words.raw(1), () -> edits.set(words.raw(1), words.rest(2)));
            case SPAWN -> recorded(words, () -> edits.spawn(words));
            case DESTROY -> recorded(words, () -> edits.destroy(words.word(1)));
            case ATTACH -> recorded(words, () -> edits.attach(words.word(1), words.word(2)));
            case DETACH -> recorded(words, () -> edits.detach(words.word(1), words.word(2)));
            case CLICK ->
                recorded(words, () -> edits.click(words.raw(1), words.size() == 3 ? words.word(2) : words.rest(2)));
            case RERUN -> words.size() == 1 ? NOT_A_CHANGE : recorded(words, () -> lifecycle.rerun(words.raw(1)));
            case RESUME ->
                recorded(words, () -> words.size() == 1 ? lifecycle.resumeAll() : lifecycle.resume(words.raw(1)));
            case UNDO -> time.recordedStep(words, () -> Reply.done("undid: " + document.undo()));
            case REDO -> time.recordedStep(words, () -> Reply.done("redid: " + document.redo()));
            case PRUNE -> recorded(words, scenes::prune);
            case DUPLICATE -> recorded(words, () -> copies.duplicate(words));
            case PASTE -> recorded(words, () -> copies.paste(words));
            case PLACE -> recorded(words, () -> prefabs.place(words));
            case REVERT -> recorded(words, () -> prefabs.revert(words.raw(1)));
            case REPARENT -> recorded(words, () -> reparenting.run(words));
            case ADD -> recorded(words, () -> items.add(words));
            case REMOVE -> recorded(words, () -> items.remove(words));
            case MOVE -> recorded(words, () -> items.move(words));
            default -> NOT_A_CHANGE;
        };
    }

    private Reply recorded(Words words, Supplier<Reply> command) {
        return time.recorded(words, null, command);
    }

    private static Reply help(Words words) {
        if (words.size() == 1) {
            return Reply.done(Arrays.stream(Verb.values()).map(Verb::helpLine).collect(Collectors.joining("\n")));
        }
        Verb verb = Verb.named(words.word(1));
        return verb == null ? Reply.misuse(unknown(words.word(1))) : Reply.done(verb.helpLine());
    }

    private static String unknown(String word) {
        return "There is no command '" + Wording.shorten(word) + "'."
                + Wording.nearest(word, Verb.words())
                        .map(near -> " Did you mean '" + near + "'?")
                        .orElse(" Type 'help' for the list.");
    }
}
