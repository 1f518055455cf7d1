package dev.molt.internal.control.command;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.MoltException;
import dev.molt.internal.core.json.BadValue;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.script.Failure;
import dev.molt.internal.reload.LiveProgram;
import dev.molt.internal.reload.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * The commands for a program that has its own {@code main}. They run on the sender's thread, while the program runs
 * on.
 */
public final class ProgramCommands {
    private static final Reply UNAVAILABLE = Reply.failure(
            "This program has its own main, so it takes only status, reload, stats, log, and get and set of static fields.");

    private final LiveProgram program;

    public ProgramCommands(LiveProgram program) {
        this.program = program;
    }

    /** Parses a line and runs it. It never throws: an error is returned as a failed reply. */
    public Reply execute(Supplier<Words> line) {
        try {
            return run(CommandParser.parse(line.get()));
        } catch (MoltException refusal) {
            return Reply.refused(refusal);
        } catch (Throwable unexpected) {
            return Reply.failure(Failure.of(unexpected).message("the command failed"));
        }
    }

    private Reply run(Command command) {
        if (command instanceof Command.GetField get) {
            JsonNode value = program.pipeline().holdingSaves(() -> valueAt(resolve(get.field())));
            return Reply.of(value, Json.line(value));
        } else if (command instanceof WorldEdit.SetField set) {
            JsonNode value = program.pipeline().holdingSaves(() -> assign(set));
            return Reply.of(value, set.field() + " = " + Wording.shorten(Json.line(value)));
        } else if (!(command instanceof Command.Simple simple)) {
            return UNAVAILABLE;
        } else {
            return switch (simple) {
                case STATUS -> status();
                case RELOAD -> reload();
                case STATS -> StatsCommand.ofReloads(program.pipeline().last(), Json.object(), new ArrayList<>());
                case LOG -> ReportCommands.log(program.world().log());
                default -> UNAVAILABLE;
            };
        }
    }

    private Reply status() {
        int files = program.scripts().current().program().units().size();
        List<String> errors = program.errors();
        ObjectNode result = Json.object().put("state", "running").put("files", files);
        result.set("errors", Json.strings(errors));
        ObjectNode asBuilt = result.putObject("asBuilt");
        List<String> lines = new ArrayList<>(List.of("running, " + Wording.count(files, "file") + " watched"));
        program.asBuilt().forEach((path, reason) -> {
            asBuilt.put(path, reason);
            lines.add("as built: " + path + ", as " + reason);
        });
        errors.forEach(error -> lines.add("error: " + error));
        return Reply.lines(result, lines, "");
    }

    private Reply reload() {
        Report report = program.reloadAll();
        return ReportCommands.reloaded(report, report.warnings(), report.errors());
    }

    private JsonNode assign(WorldEdit.SetField set) {
        Place place = resolve(set.field());
        try {
            place.assign(set.value(), program.world().scope());
        } catch (BadValue problem) {
            throw new MoltException(set.field() + problem.path() + ": " + problem.getMessage(), problem);
        }
        return valueAt(place);
    }

    private JsonNode valueAt(Place place) {
        return new ValueView(program.world().scope()).of(place);
    }

    private Place resolve(String field) {
        List<String> parts = FieldPath.split(field);
        Place place = new StaticPaths(program.world(), program.scripts().current()).resolve(parts);
        if (place == null) {
            throw new MoltException("'" + Wording.shorten(field)
                    + "' does not begin with a class that Molt watches. Write Class.field.");
        }

        return place;
    }
}
