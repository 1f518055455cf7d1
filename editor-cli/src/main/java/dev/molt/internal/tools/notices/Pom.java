package dev.molt.internal.tools.notices;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** A library's POM in the local Maven repository. */
record Pom(Path repository, Node project) {
    static Pom read(Path repository, Path file) throws IOException {
        try {
            return new Pom(
                    repository,
                    DocumentBuilderFactory.newInstance()
                            .newDocumentBuilder()
                            .parse(file.toFile())
                            .getDocumentElement());
        } catch (ParserConfigurationException | SAXException e) {
            throw new IOException(file + " is not a POM. Delete it, and Maven will fetch it again.", e);
        }
    }

    /** The texts at a path such as {@code licenses/license/name}, here or in the nearest parent that has any. */
    List<String> values(String path) throws IOException {
        List<String> own = own(path);
        // Sonatype's parent only helps to publish, and its addresses are not the library's.
        if (!own.isEmpty() || own("parent").isEmpty() || own("parent/groupId").contains("org.sonatype.oss")) {
            return own;
        }
        String artifact = own("parent/artifactId").get(0);
        String version = own("parent/version").get(0);
        Path folder = repository.resolve(Path.of(own("parent/groupId").get(0).replace('.', '/'), artifact, version));
        return read(repository, folder.resolve(artifact + "-" + version + ".pom"))
                .values(path);
    }

    private List<String> own(String path) {
        List<Node> nodes = List.of(project);
        for (String name : path.split("/")) {
            nodes = nodes.stream()
                    .flatMap(node -> children(node.getChildNodes()).stream())
                    .filter(child -> child.getNodeName().equals(name))
                    .toList();
        }
        return nodes.stream().map(node -> node.getTextContent().strip()).toList();
    }

    private static List<Node> children(NodeList list) {
        return IntStream.range(0, list.getLength()).mapToObj(list::item).toList();
    }
}
