package dev.molt.internal.control.command;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.core.actor.Pool;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.world.FrameTimes;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.reload.LiveProject;
import dev.molt.internal.reload.ReloadTimes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The {@code stats} command: where the time goes. */
final class StatsCommand {
    private StatsCommand() {}

    static Reply of(LiveProject project) {
        LiveWorld world = project.session().world();
        FrameTimes times = world.context().frameTimes();
        ObjectNode result = Json.object();
        result.putObject("frameMs")
                .put("median", millis(times.percentile(50)))
                .put("p99", millis(times.percentile(99)))
                .put("frames", times.size());
        List<String> lines = new ArrayList<>();
        lines.add(format(
                "frame     median %.3f ms, 99th percentile %.3f ms, over the last %s",
                millis(times.percentile(50)), millis(times.percentile(99)), Wording.count(times.size(), "frame")));
        ArrayNode scripts = result.putArray("scripts");
        for (Pool pool : world.pools().list().stream()
                .sorted(Comparator.comparingLong(Pool::nanos).reversed())
                .toList()) {
            double perFrame = millis(pool.nanos() / Math.max(1, world.frame()));
            scripts.addObject()
                    .put("name", pool.script().name())
                    .put("instances", pool.count())
                    .put("msPerFrame", perFrame);
            lines.add(format(
                    "script    %s: %s, %.3f ms a frame",
                    pool.script().name(), Wording.count(pool.count(), "instance"), perFrame));
        }
        result.put("bindings", world.ticker().liveBindings());
        lines.add("bindings  " + world.ticker().liveBindings());
        return ofReloads(project.pipeline().last(), result, lines);
    }

    /** Adds the times of the last reload to the reply's two forms. */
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

    private static double millis(long nanos) {
        return nanos / 1e6;
    }

    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
