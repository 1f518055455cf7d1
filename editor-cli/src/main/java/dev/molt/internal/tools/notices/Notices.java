package dev.molt.internal.tools.notices;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Writes one file with the licence of each library on this JVM's class path. A library without one fails the build. */
final class Notices {
    private static final Pattern LEGAL_FILE =
            Pattern.compile("(?i)(?!.*\\.class$)(.*/)?([^/]*(licen[sc]e|notice|copying)[^/]*|about\\.html)");

    /** The standard texts, for jars that carry none, and how a POM's name or address for a licence refers to each. */
    private static final Map<String, String> STANDARD = Map.of(
            "Apache-2.0", "(?i).*apache.*2\\.0.*",
            "LGPL-2.1", "GNU Lesser General Public License");

    private final Path repository;
    private final Path standardTexts;
    private final StringBuilder text = new StringBuilder("The libraries in lib/, and their licences.\n");

    private Notices(Path repository, Path standardTexts) {
        this.repository = repository;
        this.standardTexts = standardTexts;
    }

    /** Takes the local Maven repository, the folder of standard licence texts, and the file to write. */
    public static void main(String[] arguments) throws IOException {
        Notices notices = new Notices(Path.of(arguments[0]), Path.of(arguments[1]));
        List<Path> libraries = Arrays.stream(
                        System.getProperty("java.class.path").split(File.pathSeparator))
                .map(Path::of)
                .filter(entry -> Files.isRegularFile(entry)
                        && !entry.getFileName().toString().startsWith("molt-"))
                .sorted(Comparator.comparing(Path::getFileName))
                .toList();
        for (Path jar : libraries) {
            notices.add(jar);
        }
        Path file = Path.of(arguments[2]);
        Files.createDirectories(file.getParent());
        Files.writeString(file, notices.text);
    }

    private void add(Path jar) throws IOException {
        String name = jar.getFileName().toString();
        Pom pom = Pom.read(repository, jar.resolveSibling(name.replaceFirst("\\.jar$", ".pom")));
        List<String> licences = pom.values("licenses/license/name");
        List<String> addresses = pom.values("licenses/license/url");
        List<String> organization = pom.values("organization/name");
        text.append("\n").append("=".repeat(100)).append("\n").append(name).append("\n");
        fact("Licence", licences);
        fact("Terms", addresses);
        fact("By", organization.isEmpty() ? pom.values("developers/developer/name") : organization);
        fact("Home", pom.values("url"));
        fact("Source", pom.values("scm/url"));
        // The MIT and BSD licences begin with a copyright line that must be kept, so they have no standard text.
        Path own = standardTexts.resolve(name.substring(0, name.indexOf('-')) + ".txt");
        if (Files.exists(own)) {
            quote("the project's licence", Files.readString(own));
        } else if (!quoteLegalFiles(jar)) {
            for (String licence : licences.isEmpty() ? List.of("no licence") : licences) {
                quoteStandardText(name, licence, addresses);
            }
        }
    }

    private void fact(String label, List<String> values) {
        if (!values.isEmpty()) {
            text.append(label).append(": ").append(String.join(", ", values)).append("\n");
        }
    }

    private boolean quoteLegalFiles(Path jar) throws IOException {
        boolean found = false;
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                if (LEGAL_FILE.matcher(entry.getName()).matches()) {
                    quote(entry.getName(), new String(zip.getInputStream(entry).readAllBytes(), UTF_8));
                    found = true;
                }
            }
        }
        return found;
    }

    private void quoteStandardText(String jar, String licence, List<String> addresses) throws IOException {
        String id = STANDARD.entrySet().stream()
                .filter(known -> licence.matches(known.getValue())
                        || addresses.size() == 1 && addresses.get(0).matches(known.getValue()))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElseThrow(() -> new IOException(jar + " carries no licence text, and its POM names " + licence
                        + ". Add its own text to " + standardTexts + ", named by the first word of the jar's name."));
        quote("the standard text of " + id, Files.readString(standardTexts.resolve(id + ".txt")));
    }

    private void quote(String title, String content) {
        text.append("\n--- ").append(title).append(" ---\n\n");
        text.append(content.replace("\r\n", "\n").stripTrailing()).append("\n");
    }
}
