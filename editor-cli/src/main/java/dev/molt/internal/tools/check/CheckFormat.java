package dev.molt.internal.tools.check;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.reload.source.Diagnostic;
import java.util.List;
import java.util.stream.Stream;

/** The ways to print what a check found. */
public enum CheckFormat {
    TEXT,
    JSON,
    GITHUB;

    public List<String> render(List<Diagnostic> findings, boolean ok) {
        if (this == JSON) {
            ObjectNode report = Json.object().put("ok", ok);
            ArrayNode problems = report.putArray("problems");
            findings.forEach(found -> problems.addObject()
                    .put("severity", severity(found))
                    .put("file", found.path())
                    .put("line", found.line())
                    .put("column", found.column())
                    .put("message", found.message()));
            return List.of(Json.line(report));
        }
        long errors = findings.stream().filter(Diagnostic::isError).count();
        String total = findings.isEmpty()
                ? "No problems found."
                : Wording.count(errors, "error") + ", " + Wording.count(findings.size() - errors, "warning");
        return Stream.concat(
                        findings.stream()
                                .map(found -> this == TEXT ? severity(found) + ": " + found : annotation(found)),
                        Stream.of(total))
                .toList();
    }

    private static String annotation(Diagnostic found) {
        return "::" + severity(found) + " file="
                + escape(found.path()).replace(":", "%3A").replace(",", "%2C") + ",line=" + found.line() + ",col="
                + found.column() + "::" + escape(found.message());
    }

    private static String escape(String text) {
        return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A");
    }

    private static String severity(Diagnostic found) {
        return found.isError() ? "error" : "warning";
    }
}
