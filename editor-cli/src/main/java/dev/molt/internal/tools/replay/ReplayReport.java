package dev.molt.internal.tools.replay;

import dev.molt.internal.control.command.Printable;
import dev.molt.internal.core.project.AtomicFile;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.MoltException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** The JUnit XML report of {@code molt replay}. */
public final class ReplayReport {
    public static final String FILE = "build/test-results/TEST-replays.xml";

    private ReplayReport() {}

    public static void write(Project project, List<Outcome> outcomes) {
        try {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(bytes, "UTF-8");
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeStartElement("testsuite");
            xml.writeAttribute("name", "replays");
            xml.writeAttribute("tests", String.valueOf(outcomes.size()));
            xml.writeAttribute(
                    "failures",
                    String.valueOf(outcomes.stream()
                            .filter(each -> each.failure() != null)
                            .count()));
            xml.writeAttribute("errors", "0");
            xml.writeAttribute("skipped", "0");
            for (Outcome outcome : outcomes) {
                writeCase(xml, outcome);
            }
            xml.writeEndDocument();
            xml.close();
            AtomicFile.write(project, project.root().resolve(FILE), bytes.toByteArray());
        } catch (IOException | XMLStreamException e) {
            throw new MoltException(FILE + " cannot be written: " + e, e);
        }
    }

    private static void writeCase(XMLStreamWriter xml, Outcome outcome) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", "replays");
        // XML has no way to write most control characters.
        xml.writeAttribute("name", Printable.text(outcome.name()));
        xml.writeAttribute(
                "time", BigDecimal.valueOf(outcome.time().toMillis(), 3).toPlainString());
        String failure = outcome.failure();
        if (failure != null) {
            xml.writeStartElement("failure");
            xml.writeAttribute("message", Printable.text(failure));
            xml.writeCharacters(Printable.text(failure));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }
}
