package dev.molt.internal.reload.classpath;

import static java.util.Objects.requireNonNullElse;

import dev.molt.MoltException;
import dev.molt.internal.core.project.Hashes;
import dev.molt.internal.core.project.Project;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.Model;
import org.apache.maven.model.ModelBase;
import org.apache.maven.model.io.xpp3.MavenXpp3Reader;
import org.apache.maven.model.io.xpp3.MavenXpp3Writer;
import org.codehaus.plexus.util.xml.XmlStreamReader;
import org.codehaus.plexus.util.xml.pull.XmlPullParserException;

/**
 * A project's pom.xml. Molt reads it only to decide whether there are dependencies for Maven to resolve, and which pom
 * to run Maven on.
 */
public final class Pom {
    private static final String MOLT = "dev.molt";

    /**
     * The Maven group ids of the JUnit libraries that {@code molt test} supplies itself, and so need not be resolved.
     * Other test engines, such as JUnit Vintage, and extensions are not among them.
     */
    private static final List<String> JUNIT =
            List.of("org.junit.jupiter", "org.junit.platform", "org.opentest4j", "org.apiguardian");

    /** Whether the dependencies are wanted for the scripts or for their tests. */
    enum Use {
        SCRIPTS,
        TESTS;

        boolean takes(String group, String scope) {
            return !group.equals(MOLT) && (!scope.equals("test") || this == TESTS && !JUNIT.contains(group));
        }

        private boolean takes(Dependency dependency) {
            return takes(
                    requireNonNullElse(dependency.getGroupId(), ""), requireNonNullElse(dependency.getScope(), ""));
        }
    }

    private final Project project;
    private final String hash;
    private final byte[] content;
    private final Model model;

    private Pom(Project project, byte[] content) {
        this.project = project;
        this.content = content;
        // The JUnit group ids are part of the hash, so that a change to that list invalidates the cached results of
        // Maven's dependency resolution.
        hash = Hashes.of(content) + JUNIT;
        // An unknown tag is left for Maven to judge, as it may come from a newer Maven.
        model = read(false);
    }

    /**
     * Parses the pom in the encoding that its first line declares, as Maven does. If {@code strict}, an unknown tag is
     * an error.
     */
    private Model read(boolean strict) {
        try {
            return new MavenXpp3Reader().read(new XmlStreamReader(new ByteArrayInputStream(content)), strict);
        } catch (XmlPullParserException e) {
            String cause = String.valueOf(e.getMessage()).replaceFirst("(?s)\\s*\\(position: .*", "");
            throw new MoltException(
                    "pom.xml:" + Math.max(1, e.getLineNumber()) + ": " + cause + ". Correct the XML there.", e);
        } catch (IOException e) {
            throw new MoltException(
                    "pom.xml is cut short, or not in the encoding that it declares. Correct the XML.", e);
        }
    }

    /** Reads the project's pom.xml, or returns empty if it has none. It throws if the file is not valid XML. */
    public static Optional<Pom> of(Project project) {
        try {
            return Files.exists(fileOf(project))
                    ? Optional.of(new Pom(project, Files.readAllBytes(fileOf(project))))
                    : Optional.empty();

        } catch (IOException e) {
            throw new MoltException("pom.xml cannot be read: " + e + ". Check its permissions.", e);
        }
    }

    public static Path fileOf(Project project) {
        return project.root().resolve("pom.xml");
    }

    /** Whether its parent is the one that {@code molt ide} writes. */
    public boolean inheritsFromMolt() {
        return model.getParent() != null && MOLT.equals(model.getParent().getGroupId());
    }

    String hash() {
        return hash;
    }

    boolean mayHaveLibraries(Use use) {
        return dependencyLists(model).flatMap(List::stream).anyMatch(use::takes)
                || model.getParent() != null && !inheritsFromMolt();
    }

    /**
     * Returns the pom to run Maven on, which is usually the project's own. If that inherits from Molt's parent pom,
     * this writes a copy without the parent to {@code folder}, and returns the copy. A fresh clone of the project does
     * not have the parent pom, and scripts need no library from it.
     */
    Path question(Use use, Path folder) throws IOException {
        if (!inheritsFromMolt()) {
            return fileOf(project);
        }
        // Read strictly, or the copy would silently lack a misspelt tag that Maven refuses.
        Model copy = read(true);
        copy.setGroupId(requireNonNullElse(copy.getGroupId(), MOLT));
        copy.setVersion(copy.getVersion() == null ? copy.getParent().getVersion() : copy.getVersion());
        copy.setParent(null);
        copy.setModelEncoding("UTF-8");
        dependencyLists(copy).forEach(list -> list.removeIf(dependency -> !use.takes(dependency)));
        StringWriter xml = new StringWriter();
        new MavenXpp3Writer().write(xml, copy);
        // The copy of the pom lies in another folder, so replace ${basedir} and its like with the absolute path of the
        // project's folder.
        String root = escaped(project.root().toString());
        return Files.writeString(
                folder.resolve("pom.xml"),
                xml.toString()
                        .replace("${project.basedir}", root)
                        .replace("${basedir}", root)
                        .replace(
                                "${project.baseUri}",
                                escaped(project.root().toUri().toString())));
    }

    private static Stream<List<Dependency>> dependencyLists(Model model) {
        return Stream.concat(Stream.of(model), model.getProfiles().stream()).map(ModelBase::getDependencies);
    }

    private static String escaped(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }
}
