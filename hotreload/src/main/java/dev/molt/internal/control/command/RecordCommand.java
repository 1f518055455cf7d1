package dev.molt.internal.control.command;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.MoltException;
import dev.molt.internal.control.document.Document;
import dev.molt.internal.control.process.SecondJvm;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.replay.ActorValues;
import dev.molt.internal.core.replay.Replay;
import dev.molt.internal.core.replay.ReplayReader;
import dev.molt.internal.core.replay.ReplayWriter;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.history.History;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;

/**
 * The command {@code record NAME}, which writes a replay file. The expected property values come from playing the input
 * again in a second process. The running game cannot supply them, as it may have run older code, and a second engine in
 * this process would share {@code Math.random()} and the libraries' threads with it.
 *
 * <p>A host has no {@code molt} program to start, so its replay checks only the running game's present properties.
 */
record RecordCommand(
        Session session, Document document, History history, GameThread game, CommandRunner.ProcessOwner owner) {
    /**
     * A replay that has no expected values (checks) yet. {@code present} holds the running game's property values after
     * the replay's last frame.
     */
    private record UncheckedReplay(Replay replay, ActorValues present) {}

    Reply write(String name) {
        Project project = session.world().context().project();
        Path file = project.replay(name);
        if (name.startsWith("-") || file.getFileName().toString().startsWith(".")) {
            throw new MoltException(
                    "'" + Wording.shorten(name) + "' cannot be a replay's name, as 'molt replay' would not find it."
                            + " Begin it with a letter or a digit.");
        }
        List<String> notes = new ArrayList<>();
        Replay replay = owner == CommandRunner.ProcessOwner.HOST ? checkedAtItsEnd(notes) : checkedThroughout(notes);
        String done = Files.exists(file) ? "replaced " : "wrote ";
        ReplayWriter.write(replay, file);
        ObjectNode result = Json.object().put("file", project.nameOf(file)).put("frames", replay.frames());
        result.set("warnings", Json.strings(notes));
        return Reply.of(
                result,
                done + project.nameOf(file) + ", " + Wording.count(replay.frames(), "frame")
                        + notes.stream().map(note -> "\nwarning: " + note).collect(Collectors.joining()));
    }

    private Replay checkedThroughout(List<String> notes) {
        UncheckedReplay draft = game.call(this::draft);
        Replay replay = complete(draft.replay(), session.world().context().project(), notes);
        if (notes.isEmpty()) {
            draft.present()
                    .differenceFrom(replay.lastValues())
                    .ifPresent(
                            difference -> notes.add(
                                    "The replay ends unlike the running game, where " + difference
                                            + ". An edit during this play does that, and so does a script that reads a file, uses a thread, or changes the game in draw()."));
        }
        return replay;
    }

    private Replay checkedAtItsEnd(List<String> notes) {
        notes.add(
                "A host cannot play the input again, so the replay holds only the properties as they are now."
                        + " 'molt replay --accept' stores those along the way. 'molt replay' runs without the host and its objects.");
        return game.call(() -> {
            UncheckedReplay draft = draft();
            return draft.replay()
                    .withChecks(List.of(draft.present().asCheck(draft.replay().frames())));
        });
    }

    private UncheckedReplay draft() {
        History.Recording recording = history.recording();
        Replay.Start start = Replay.Start.of(
                document.name(),
                document.differsFromItsFile() ? session.sceneAtPlay() : null,
                session.world().context().settings(),
                session.world().sources().regionAtStart());
        return new UncheckedReplay(
                new Replay(
                        start,
                        recording.seed(),
                        Replay.Surroundings.of(session.world(), recording.frames()),
                        recording.input().copyOf(recording.frames()),
                        recording.commands(),
                        List.of()),
                ActorValues.of(session.world()));
    }

    /**
     * Returns the replay with its checks added: the property values that its frames must end with. {@code draft} is the
     * replay without them, which {@code molt replay --complete} plays in a second process. That process's warnings are
     * added to {@code notes}, and its error is thrown.
     */
    private static Replay complete(Replay draft, Project project, List<String> notes) {
        try {
            Path folder = Files.createTempDirectory("molt-record");
            try {
                Path file = folder.resolve("replay.json");
                Path answer = folder.resolve("answer");
                ReplayWriter.write(draft, file);
                Process player = SecondJvm.undebugged(List.of(
                                "replay", "-C", project.root().toString(), "--json", "--complete", file.toString()))
                        .redirectOutput(answer.toFile())
                        .redirectError(ProcessBuilder.Redirect.DISCARD)
                        .start();
                player.getOutputStream().close();
                int exitCode = player.waitFor();
                // Use the last line that is JSON, as the JVM's own logging may come before the reply.
                JsonNode reply = Files.readString(answer)
                        .lines()
                        .flatMap(line -> Json.parse(line).stream())
                        .reduce(Json.object(), (earlier, later) -> later);
                if (!reply.path("ok").asBoolean()) {
                    throw new MoltException(
                            "Nothing was recorded, as this play cannot be run again on the newest code: "
                                    + reply.path("error")
                                            .asText("the process for that ended with code " + exitCode + "."));
                }
                reply.path("result").forEach(note -> notes.add(note.asText()));
                return ReplayReader.read(file.toString(), file);
            } finally {
                FileUtils.deleteQuietly(folder.toFile());
            }
        } catch (IOException | InterruptedException e) {
            throw new MoltException("Nothing was recorded, as the process that plays the input again failed: " + e, e);
        }
    }
}
