package dev.molt.internal.control.command;

import dev.molt.MoltException;
import dev.molt.internal.control.document.SceneStore;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.report.Wording;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector2f;

/**
 * Turns the words of a line from the prompt, the socket or a replay file into a {@link Command}. It does not look at
 * the world.
 */
final class CommandParser {
    private static final double SLOWEST = 0.01;
    private static final double FASTEST = 100;

    private final Verb verb;
    private final Words words;

    private CommandParser(Verb verb, Words words) {
        this.verb = verb;
        this.words = words;
    }

    /** Throws a {@link MoltException} that says what is wrong with the words. */
    static Command parse(Words words) {
        CommandParser parser = new CommandParser(verbNamed(words.size() == 0 ? "" : words.word(0)), words);
        parser.require(parser.verb.accepts(words.size() - 1));
        return parser.command();
    }

    private Command command() {
        return switch (verb) {
            case PLAY -> Command.Simple.PLAY;
            case PAUSE -> Command.Simple.PAUSE;
            case STEP -> step();
            case STOP -> Command.Simple.STOP;
            case RESTART -> Command.Simple.RESTART;
            case REWIND -> rewind(words.word(1));
            case SEEK -> new Command.Seek(frame(1));
            case PLAYBACK -> Command.Simple.PLAYBACK;
            case LOOP -> isOff() ? Command.Simple.END_LOOP : new Command.StartLoop(frame(1), frame(2));
            case TRAIL ->
                isOff() ? Command.Simple.HIDE_TRAIL : new Command.ShowTrail(words.word(1), frame(2), frame(3));
            case WHEN -> new Command.FindLastChange(words.raw(1));
            case BREAK -> breakpoint(words.raw(1));
            case SPEED -> speed(words.word(1));
            case TIMELINE -> Command.Simple.TIMELINE;
            case RECORD -> new Command.WriteReplay(words.word(1));
            case QUIT -> Command.Simple.QUIT;
            case STATUS -> Command.Simple.STATUS;
            case RELOAD -> Command.Simple.RELOAD;
            case LS -> Command.Simple.LIST_ACTORS;
            case SCRIPTS -> Command.Simple.LIST_SCRIPTS;
            case GET -> new Command.GetField(words.raw(1));
            case SET -> new WorldEdit.SetField(words.raw(1), new NewValue.Typed(words.rest(2)));
            case SPAWN -> new WorldEdit.Spawn(words.word(1), wordsFrom(2).toList());
            case DESTROY -> new WorldEdit.Destroy(words.word(1));
            case DUPLICATE -> duplicate();
            case COPY ->
                new Command.CopyActors(
                        wordsFrom(1).flatMap(word -> actorsIn(word).stream()).toList());
            case PASTE -> new WorldEdit.Paste(words.rest(1));
            case PLACE -> place();
            case PREFAB -> new Command.MakePrefab(words.word(1), words.word(2));
            case REVERT -> new WorldEdit.RevertOverride(words.raw(1));
            case APPLY -> new Command.ApplyOverride(words.raw(1));
            case REPARENT -> new WorldEdit.Reparent(words.word(1), words.raw(2).equals("none") ? null : words.word(2));
            case ADD -> new WorldEdit.AddItem(words.raw(1), has(2) ? new NewValue.Typed(words.rest(2)) : null);
            case REMOVE -> new WorldEdit.RemoveItem(words.raw(1));
            case MOVE -> new WorldEdit.MoveItem(words.raw(1), words.word(2));
            case ATTACH -> new WorldEdit.Attach(words.word(1), words.word(2));
            case DETACH -> new WorldEdit.Detach(words.word(1), words.word(2));
            case INSPECT -> new Command.Inspect(words.word(1));
            case CLICK -> new WorldEdit.Click(words.raw(1), textFrom(2));
            case KEEP -> new Command.Keep(words.raw(1));
            case RERUN -> has(1) ? new WorldEdit.RerunSetUp(words.raw(1)) : Command.Simple.RERUN;
            case RESUME -> new WorldEdit.Resume(has(1) ? words.raw(1) : null);
            case UNDO -> new WorldEdit.Undo();
            case REDO -> new WorldEdit.Redo();
            case SAVE -> save();
            case LOAD -> load();
            case CREATE -> new Command.CreateScene(words.word(1));
            case SCENES -> Command.Simple.LIST_SCENES;
            case RECOVER -> recover();
            case MIGRATE -> Command.Simple.MIGRATE;
            case PRUNE -> new WorldEdit.Prune();
            case KEY -> key(words.word(1), words.word(2));
            case AXIS -> new Command.MoveAxis(words.word(1), coordinate(2));
            case MOUSE -> new Command.MoveMouse(coordinate(1), coordinate(2));
            case WHEEL -> new Command.TurnWheel(coordinate(1));
            case TYPE -> new Command.TypeText(textFrom(1));
            case SCREENSHOT -> new Command.TakeScreenshot(textFrom(1));
            case STATS -> Command.Simple.STATS;
            case LOG -> Command.Simple.LOG;
            case LEAKS -> Command.Simple.LEAKS;
            case HELP -> new Command.Help(has(1) ? verbNamed(words.word(1)) : null);
        };
    }

    private Command step() {
        String count = has(1) ? words.word(1) : "1";
        if (!count.matches("\\d{1,18}")) {
            throw new UsageError(complaint(count, "not a number of frames"));
        }
        return new Command.StepFrames(Long.parseLong(count));
    }

    private Command rewind(String amount) {
        if (amount.matches("\\d{1,9}(\\.\\d{0,9})?s|\\.\\d{1,9}s")) {
            return new Command.RewindSeconds(Double.parseDouble(amount.replace("s", "")));
        } else if (amount.matches("\\d{1,18}")) {
            return new Command.RewindFrames(Long.parseLong(amount));
        }
        throw new UsageError(complaint(amount, "neither frames, such as 30, nor seconds, such as 2.5s"));
    }

    private static Command breakpoint(String what) {
        return switch (what) {
            case "off" -> Command.Simple.CLEAR_BREAKPOINTS;
            case "errors" -> Command.Simple.BREAK_ON_ERRORS;
            default -> new Command.BreakOnChange(what);
        };
    }

    private Command speed(String word) {
        double factor = word.matches("\\d{0,9}\\.?\\d{1,9}") ? Double.parseDouble(word) : 0;
        if (factor < SLOWEST || factor > FASTEST) {
            throw new UsageError(complaint(word, "not a speed from 0.01 to 100"));
        }
        return new Command.SetSpeed(factor, word);
    }

    private Command duplicate() {
        List<String> actors = actorsIn(words.word(1));
        if (has(2) && actors.size() > 1) {
            throw new UsageError("Several copies cannot have one name. Leave it out, and each gets a free one.");
        }
        return new WorldEdit.Duplicate(actors, has(2) ? words.word(2) : null);
    }

    private Command place() {
        require(has(3) == has(4));
        return new WorldEdit.PlacePrefab(
                words.word(1), words.word(2), has(3) ? new Vector2f(coordinate(3), coordinate(4)) : null);
    }

    private Command save() {
        Words rest = words.without("--force");
        require(rest.size() == 1 || rest.size() == 2 && !rest.raw(1).startsWith("--"));
        return new Command.SaveScene(
                rest.size() == 2 ? rest.word(1) : null,
                words.has("--force") ? SceneStore.Overwrite.ANYTHING : SceneStore.Overwrite.OWN_VERSION);
    }

    private Command load() {
        Words rest = words.without("--force");
        require(rest.size() == 2);
        return new Command.OpenScene(rest.word(1), words.has("--force"));
    }

    private Command recover() {
        require(!has(1) || words.has("--discard"));
        return has(1) ? Command.Simple.DISCARD_AUTOSAVES : Command.Simple.RECOVER;
    }

    private Command key(String name, String direction) {
        require(direction.equals("down") || direction.equals("up"));
        return new Command.SetKey(name, direction.equals("down"));
    }

    /**
     * Whether the only argument is {@code off}, as in {@code loop off}. If not, it throws unless all the verb's
     * arguments are given.
     */
    private boolean isOff() {
        boolean off = !has(2) && words.word(1).equals("off");
        require(off || has(verb.parameters().size()));
        return off;
    }

    private long frame(int index) {
        String word = words.word(index);
        if (!word.matches("-?\\d{1,18}")) {
            throw new MoltException(complaint(word, "not a frame's number"));
        }
        return Long.parseLong(word);
    }

    private float coordinate(int index) {
        String word = words.word(index);
        return Json.parse(word)
                .filter(json -> json.isNumber() && Float.isFinite(json.floatValue()))
                .orElseThrow(() -> new MoltException(complaint(word, "not a number, such as 40 or -2.5")))
                .floatValue();
    }

    /** Splits a list of ids such as {@code #1,#2}. Any other word names one actor, as a name may have a comma in it. */
    private static List<String> actorsIn(String word) {
        List<String> ids = List.of(word.split(",", -1));
        return ids.stream().allMatch(id -> id.matches("#\\d+")) ? ids : List.of(word);
    }

    /** Returns the rest of the line from that word on, so that a last argument with spaces needs no quotes. */
    private String textFrom(int index) {
        return has(index + 1) ? words.rest(index) : words.word(index);
    }

    private Stream<String> wordsFrom(int index) {
        return IntStream.range(index, words.size()).mapToObj(words::word);
    }

    private boolean has(int index) {
        return index < words.size();
    }

    private void require(boolean validUsage) {
        if (!validUsage) {
            throw new UsageError("Usage: " + verb.usage());
        }
    }

    private String complaint(String word, String problem) {
        return "'" + Wording.shorten(word) + "' is " + problem + ". Usage: " + verb.usage();
    }

    private static Verb verbNamed(String word) {
        Verb verb = Verb.named(word);
        if (verb == null) {
            // For "replay", suggest "playback". The closest spelling is "play", which would discard the recording that
            // the user wants to watch.
            Optional<String> meant =
                    word.equals("replay") ? Optional.of(Verb.PLAYBACK.word()) : Wording.nearest(word, Verb.words());
            throw new UsageError("There is no command '" + Wording.shorten(word) + "'."
                    + meant.map(near -> " Did you mean '" + near + "'?").orElse(" Type 'help' for the list."));
        }
        return verb;
    }
}
