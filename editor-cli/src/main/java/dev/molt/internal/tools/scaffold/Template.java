package dev.molt.internal.tools.scaffold;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills in the templates that are resources in this class's package. A placeholder looks like {@code {{name}}}. */
final class Template {
    private static final Pattern BLANK = Pattern.compile("\\{\\{(\\w+)}}");

    private Template() {}

    static String fill(String name, Map<String, String> values) throws IOException {
        try (InputStream in = requireNonNull(Template.class.getResourceAsStream(name + ".template"), name)) {
            return BLANK.matcher(new String(in.readAllBytes(), UTF_8))
                    .replaceAll(blank -> Matcher.quoteReplacement(requireNonNull(values.get(blank.group(1)))));
        }
    }
}
