package dev.molt.internal.control.command;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.core.actor.Pool;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.script.Hook;
import dev.molt.internal.core.world.DrawTimes;
import dev.molt.internal.core.world.FrameTimes;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.reload.LiveProject;
import dev.molt.internal.reload.ReloadTimes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** The {@code stats} command: where the time goes. */
final class StatsCommand {
    private StatsCommand() {}

    static Reply of(LiveProject project) {
        LiveWorld world = project.session().world();
        FrameTimes times = world.context().frameTimes();
        ObjectNode result = Json.object();
        DrawTimes drawing = world.context().drawTimes();
        List<String> lines = new ArrayList<>();
        lines.add("frame     " + summary(times, "frame", result.putObject("frameMs")));
        String pictures = summary(drawing.pictures(), "picture", result.putObject("drawMs"));
        boolean hasDrawn = drawing.pictures().size() > 0;
        if (hasDrawn) {
            lines.add("draw      " + pictures);
        }
        if (drawing.submissions().size() > 0) {
            lines.add("gpu       " + summary(drawing.submissions(), "picture", result.putObject("gpuMs"))
                    + ", on the window's thread; " + Wording.count(drawing.drawCalls(), "draw call"));
            result.put("drawCalls", drawing.drawCalls());
        }
        ArrayNode scripts = result.putArray("scripts");
        ToLongFunction<Pool> updates = pool -> pool.nanos() / Math.max(1, world.frame());
        ToLongFunction<Pool> draws = pool -> drawing.nanosOf(pool.script().name());
        for (Pool pool : world.pools().list().stream()
                .sorted(Comparator.comparingLong((Pool each) -> updates.applyAsLong(each) + draws.applyAsLong(each))
                        .reversed())
                .toList()) {
            double perFrame = millis(updates.applyAsLong(pool));
            double perPicture = millis(draws.applyAsLong(pool));
            scripts.addObject()
                    .put("name", pool.script().name())
                    .put("instances", pool.count())
                    .put("msPerFrame", perFrame)
                    .put("drawMsPerPicture", perPicture);
            lines.add(format(
                            "script    %s: %s, %.3f ms a frame",
                            pool.script().name(), Wording.count(pool.count(), "instance"), perFrame)
                    + (hasDrawn && pool.script().overrides(Hook.DRAW) ? format(", %.3f ms to draw", perPicture) : ""));
        }
        result.put("bindings", world.ticker().liveBindings());
        lines.add("bindings  " + world.ticker().liveBindings());
        return ofReloads(project.pipeline().last(), result, lines);
    }

    /**
     * Appends the times of the last reload to the JSON {@code result} and to the text {@code lines}, and returns a
     * reply made of both.
     */
    static Reply ofReloads(ReloadTimes last, ObjectNode result, List<String> lines) {
        ObjectNode steps = result.putObject("lastReloadMs");
        last.nanos().forEach((step, nanos) -> steps.put(step.toString(), millis(nanos)));
        result.put("lastSwapCause", last.swapCause());
        lines.add("reload    "
                + (steps.isEmpty()
                        ? "none yet"
                        : steps.propertyStream()
                                .filter(step -> step.getValue().doubleValue() > 0)
                                .map(step -> format(
                                        "%s %.1f ms",
                                        step.getKey(), step.getValue().doubleValue()))
                                .collect(Collectors.joining(", "))));
        if (last.swapCause() != null) {
            lines.add("swap for  " + last.swapCause());
        }
        return Reply.lines(result, lines, "");
    }

    /** Puts the median and the 99th percentile into the JSON, and returns them as text. */
    private static String summary(FrameTimes times, String unit, ObjectNode json) {
        double median = millis(times.percentile(50));
        double worst = millis(times.percentile(99));
        json.put("median", median).put("p99", worst).put(unit + "s", times.size());
        return format(
                "median %.3f ms, 99th percentile %.3f ms, over the last %s",
                median, worst, Wording.count(times.size(), unit));
    }

    private static double millis(long nanos) {
        return nanos / 1e6;
    }

    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
