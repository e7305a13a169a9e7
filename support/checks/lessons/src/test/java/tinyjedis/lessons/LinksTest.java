package tinyjedis.lessons;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.commonmark.ext.heading.anchor.IdGenerator;
import org.commonmark.node.Code;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LinksTest {
    @ParameterizedTest
    @MethodSource("tinyjedis.lessons.Page#all")
    void everyRelativeLinkLeadsSomewhere(Page page) throws IOException {
        List<URI> links = Stream.concat(
                        page.find(Link.class).stream().map(Link::getDestination),
                        page.find(Image.class).stream().map(Image::getDestination))
                .map(URI::create)
                .filter(link -> !link.isAbsolute())
                .toList();
        for (URI link : links) {
            Path target = page.resolve(link.toString());
            assertThat(target).as("%s in %s", link, page).exists();
            if (link.getFragment() != null) {
                assertThat(anchors(new Page(target))).as("%s in %s", link, page).contains(link.getFragment());
            }
        }
    }

    /** So a renamed class, method or test is noticed. */
    @ParameterizedTest
    @MethodSource("tinyjedis.lessons.Page#all")
    void aNameThatLinksToAJavaFileIsInThatFile(Page page) throws IOException {
        for (Link link : page.find(Link.class)) {
            if (link.getDestination().endsWith(".java") && link.getFirstChild() instanceof Code name) {
                assertThat(page.resolve(link.getDestination()))
                        .content(UTF_8)
                        .as("%s in %s", name.getLiteral(), page)
                        .contains(name.getLiteral().split("\\.", -1));
            }
        }
    }

    private static List<String> anchors(Page page) throws IOException {
        IdGenerator ids = IdGenerator.builder().build();
        return page.find(Heading.class).stream()
                .map(heading -> ids.generateId(Page.textOf(heading)))
                .toList();
    }
}
