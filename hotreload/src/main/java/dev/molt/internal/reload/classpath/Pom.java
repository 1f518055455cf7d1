package dev.molt.internal.reload.classpath;

import dev.molt.MoltException;
import dev.molt.internal.core.project.Hashes;
import dev.molt.internal.core.project.Project;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;
import org.w3c.dom.Text;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** A project's pom.xml, read just far enough to know whether Maven must be asked, and about what. */
public final class Pom {
    private static final String MOLT = "dev.molt";

    /** The groups that {@code molt test} brings itself. JUnit's other engines and its extensions are not among them. */
    private static final List<String> JUNIT =
            List.of("org.junit.jupiter", "org.junit.platform", "org.opentest4j", "org.apiguardian");

    /** Whom the libraries are for. */
    enum Use {
        SCRIPTS,
        TESTS;

        boolean takes(String group, String scope) {
            return !group.equals(MOLT) && (!scope.equals("test") || this == TESTS && !JUNIT.contains(group));
        }

        private boolean takes(Element dependency) {
            return takes(text(dependency, "groupId"), text(dependency, "scope"));
        }
    }

    private final Project project;
    private final String hash;
    private final Element top;

    private Pom(Project project, byte[] content) throws IOException, SAXException {
        this.project = project;
        // An answer that was cached while other groups were left out must not be used.
        hash = Hashes.of(content) + JUNIT;
        top = parser().parse(new ByteArrayInputStream(content)).getDocumentElement();
    }

    /** Empty if the project has none. One that is not XML is refused. */
    public static Optional<Pom> of(Project project) {
        try {
            return Files.exists(fileOf(project))
                    ? Optional.of(new Pom(project, Files.readAllBytes(fileOf(project))))
                    : Optional.empty();
        } catch (SAXParseException e) {
            throw new MoltException("pom.xml:" + e.getLineNumber() + ": " + e.getMessage() + " Mend the XML.", e);
        } catch (IOException | SAXException e) {
            throw new MoltException("pom.xml cannot be read: " + e + ". Check its permissions and encoding.", e);
        }
    }

    public static Path fileOf(Project project) {
        return project.root().resolve("pom.xml");
    }

    /** Whether its parent is the one that {@code molt ide} writes. */
    public boolean inheritsFromMolt() {
        return children(top, "parent")
                .anyMatch(parent -> text(parent, "groupId").equals(MOLT));
    }

    String hash() {
        return hash;
    }

    boolean mayHaveLibraries(Use use) {
        return dependencies(top).anyMatch(use::takes)
                || children(top, "parent")
                        .anyMatch(parent -> !text(parent, "groupId").equals(MOLT));
    }

    /**
     * The file to ask Maven about. Molt's parent is missing from a fresh clone and adds nothing that scripts lack, so a
     * pom that has it is copied into the folder without it.
     */
    Path question(Use use, Path folder) throws IOException {
        if (!inheritsFromMolt()) {
            return fileOf(project);
        }
        Element copy = (Element) top.cloneNode(true);
        for (Element parent : children(copy, "parent").toList()) {
            for (String inherited : List.of("groupId", "version")) {
                if (children(copy, inherited).findAny().isEmpty()) {
                    children(parent, inherited).toList().forEach(copy::appendChild);
                }
            }
            copy.removeChild(parent);
        }
        dependencies(copy)
                .filter(dependency -> !use.takes(dependency))
                .toList()
                .forEach(dependency -> dependency.getParentNode().removeChild(dependency));
        pinBaseFolder(copy);
        Path file = folder.resolve("pom.xml");
        try (OutputStream out = Files.newOutputStream(file)) {
            TransformerFactory.newDefaultInstance()
                    .newTransformer()
                    .transform(new DOMSource(copy), new StreamResult(out));
        } catch (TransformerException e) {
            throw new IOException(e);
        }
        return file;
    }

    private void pinBaseFolder(Node node) {
        if (node instanceof Text text) {
            text.setData(text.getData()
                    .replace("${project.basedir}", project.root().toString())
                    .replace("${basedir}", project.root().toString())
                    .replace("${project.baseUri}", project.root().toUri().toString()));
        }
        children(node).forEach(this::pinBaseFolder);
    }

    private static Stream<Element> dependencies(Element top) {
        return Stream.concat(Stream.of(top), children(top, "profiles").flatMap(all -> children(all, "profile")))
                .flatMap(owner -> children(owner, "dependencies"))
                .flatMap(all -> children(all, "dependency"));
    }

    private static String text(Element owner, String name) {
        return children(owner, name)
                .map(child -> child.getTextContent().strip())
                .findFirst()
                .orElse("");
    }

    private static Stream<Element> children(Element owner, String name) {
        return children(owner)
                .filter(child -> child instanceof Element && child.getNodeName().equals(name))
                .map(Element.class::cast);
    }

    private static Stream<Node> children(Node owner) {
        NodeList all = owner.getChildNodes();
        return IntStream.range(0, all.getLength()).mapToObj(all::item);
    }

    private static DocumentBuilder parser() {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            DocumentBuilder parser = factory.newDocumentBuilder();
            // The default handler would also print each error.
            parser.setErrorHandler(new DefaultHandler());
            return parser;
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }
}
