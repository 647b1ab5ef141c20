package dev.kernelsmith.processor.launcher;

import dev.kernelsmith.format.KernelFormat;
import dev.kernelsmith.format.WorkgroupSize;
import dev.kernelsmith.processor.contract.Contract;
import dev.kernelsmith.processor.ir.Assumption;
import dev.kernelsmith.processor.ir.Capture;
import dev.kernelsmith.processor.ir.FaultSite;
import dev.kernelsmith.processor.ir.GroupOp;
import dev.kernelsmith.processor.ir.Reduction;
import dev.kernelsmith.processor.ir.Signature;
import dev.kernelsmith.processor.ir.Template;
import dev.kernelsmith.processor.pipeline.KernelOutput;
import dev.kernelsmith.processor.targets.WrittenVariant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the statements that describe a kernel to the runtime, as {@code docs/kernel-format.md} lays down. */
final class Descriptors {

    private static final String COMPILED_KERNEL = "dev.kernelsmith.runtime.CompiledKernel";

    private final List<String> statements = new ArrayList<>();

    private Descriptors() {}

    /** {@return an expression for a builder with what all the launcher's kernels share} */
    static String start(Launcher launcher, String methodName) {
        String digested = Stream.concat(Stream.of(launcher.digestsFile()), launcher.digestedClasses().stream())
                .map(Descriptors::quote)
                .collect(Collectors.joining(", "));
        return "%s.builder(%s, java.lang.invoke.MethodHandles.lookup(), %s, %s)\n                .assumesDigests(%s)"
                .formatted(COMPILED_KERNEL, KernelFormat.VERSION, launcher.classExpression(), methodName, digested);
    }

    /** @param start the method that gives the builder of {@link #start} */
    static List<String> statements(String start, KernelOutput kernel, LaunchMethod entry) {
        List<String> resources = entry.resources();
        Descriptors writer = new Descriptors();
        Contract contract = kernel.contract();
        writer.statements.add(COMPILED_KERNEL + ".Builder kernel = " + start + "("
                + quote(contract.signature().name()) + ")");
        contract.signature().parameters().forEach(parameter -> writer.parameter(parameter, contract));
        entry.arguments().stream()
                .filter(LaunchMethod.Argument::isRecordOfArrays)
                .forEach(record -> writer.call("recordOfArrays", quote(record.name()), record.type() + ".class"));
        Reduction reduction = contract.signature().reduction();
        if (reduction != null) writer.reduction(reduction);
        contract.ownIndexed().forEach(array -> writer.call("ownIndex", quote(array.name())));
        contract.rowWidths().forEach((array, width) -> writer.call("fillsRows", quote(array.name()), quote(width)));
        writer.needs(kernel);
        contract.captures().forEach(field -> writer.capture(field, contract));
        contract.assumptions().forEach(writer::assumption);
        contract.assertionStatuses().forEach(status -> writer.call("assertionStatus", quote(status.owner())));
        contract.faultSites().forEach(writer::faultSite);
        contract.printSites().forEach(text -> writer.call("printSite", template(text)));
        kernel.proofs().forEach((language, proof) -> writer.call("proof", quote(language), quote(proof.toString())));
        for (int i = 0; i < resources.size(); i++)
            writer.variant(kernel.variants().get(i), resources.get(i));
        writer.statements.add("return kernel.build()");
        return writer.statements;
    }

    private void parameter(Signature.Parameter parameter, Contract contract) {
        String name = quote(parameter.name());
        if (parameter instanceof Signature.IdParameter p) {
            call("id", name, word(p.id().kind()), "dev.kernelsmith.annotation.Axis." + p.id().axis());
        } else if (parameter instanceof Signature.ScalarParameter p) {
            call("scalar", name, p.type() + ".class");
        } else if (parameter instanceof Signature.SharedParameter p) {
            String shape = p.shape().stream().map(Object::toString).collect(Collectors.joining(", "));
            call("shared", name, p.type() + ".class", shape);
        } else if (parameter instanceof Signature.BufferParameter p) {
            call("array", name, p.type() + ".class", word(contract.access(p.array())));
            Double pad = p.pad();
            if (pad != null)
                call("pad", name, Double.isFinite(pad) ? pad : pad.isNaN() ? "0.0 / 0" : Math.signum(pad) + " / 0");
        }
    }

    private void reduction(Reduction reduction) {
        GroupOp op = reduction.op();
        if (op == null) call("reduceBy", quote(reduction.method()));
        else call("reduce", word(op));
    }

    private void capture(Capture field, Contract contract) {
        boolean isOptional =
                field.kind() == Capture.Kind.TABLE && contract.optionalTables().contains(field.table());
        if (isOptional || field.isRagged()) {
            call(
                    "table",
                    quote(field.owner()),
                    quote(field.name()),
                    quote(field.type()),
                    isOptional ? quote("optional") : word(field.kind()));
            return;
        }
        String method = switch (field.kind()) {
            case PRIMITIVE -> "staticField";
            case OBJECT -> "staticObject";
            case TABLE, JOINED_ROWS, ROW_STARTS -> "table";
            case ENUM_TABLE -> "enumTable";
        };
        call(
                method,
                quote(field.owner()),
                quote(field.name()),
                field.kind() == Capture.Kind.PRIMITIVE ? field.type() + ".class" : quote(field.type()));
    }

    private void assumption(Assumption assumption) {
        if (assumption instanceof Assumption.Methods methods) {
            call("assumesMethods", quote(methods.owner()), quote(methods.name()), quote(methods.digest()));
        } else if (assumption instanceof Assumption.Layout layout) {
            call("assumesLayout", quote(layout.owner()), quote(layout.members()));
        }
    }

    private void needs(KernelOutput kernel) {
        if (kernel.cooperative()) call("cooperative");
        if (kernel.fixesWorkgroupSize())
            call("workgroupSize", size(kernel.contract().signature().workgroupSize()));
        memory("workgroupMemory", kernel, false);
        memory("compactWorkgroupMemory", kernel, true);
        kernel.contract()
                .requirements()
                .forEach((feature, at) -> call("requires", quote(feature.toString()), quote(at.file()), at.line()));
    }

    private void memory(String method, KernelOutput kernel, boolean compact) {
        long bytes = kernel.variants().stream()
                .filter(variant -> variant.isCompact() == compact)
                .mapToLong(WrittenVariant::sharedBytes)
                .max()
                .orElse(0);
        if (bytes > 0) call(method, Math.min(bytes, Integer.MAX_VALUE));
    }

    private void faultSite(FaultSite site) {
        String place = quote(site.file()) + ", " + site.line();
        switch (site.tag()) {
            case PARAMETER_INDEX -> call("parameterIndexSite", place, quote(((FaultSite.ParameterIndex) site).array()));
            case LOCAL_INDEX -> {
                FaultSite.LocalIndex local = (FaultSite.LocalIndex) site;
                call("localIndexSite", place, quote(local.array()), local.length());
            }
            case INDEX -> call("indexSite", place, quote(((FaultSite.Index) site).array()));
            case DIVISION -> call("divisionSite", place);
            case ASSERTION -> call("assertionSite", place, template(((FaultSite.Assertion) site).message()));
            case THROWN -> call("exceptionSite", place, template(((FaultSite.Thrown) site).message()));
            case OVERSHOOT -> overshootSite((FaultSite.Overshoot) site, place);
            case OTHER -> call("faultSite", place, quote(((FaultSite.Other) site).message()));
        }
    }

    private void overshootSite(FaultSite.Overshoot site, String place) {
        call(
                "overshootSite",
                place,
                quote(site.message()),
                site.isFault(),
                quote(site.operation()),
                word(site.harm()),
                site.axes());
        for (FaultSite.Overshoot.Read read : site.reads())
            call("overshootRead", quote(read.file()), read.line(), quote(read.array()), read.axes());
    }

    private void variant(WrittenVariant variant, String resource) {
        call(
                "variant",
                quote(variant.language()),
                quote(resource),
                size(variant.covered())
                        + variant.preconditions().stream()
                                .map(each -> ", " + quote(each))
                                .collect(Collectors.joining()));
        WrittenVariant.Block block = variant.block();
        if (block != null) call("block", block.threads(), block.dynamicSharedBytes());
    }

    private void call(String method, Object... arguments) {
        statements.add(Stream.of(arguments)
                .map(Object::toString)
                .collect(Collectors.joining(", ", "kernel." + method + "(", ")")));
    }

    private static String word(Enum<?> constant) {
        return quote(KernelFormat.word(constant));
    }

    private static String size(WorkgroupSize shape) {
        return shape.x() + ", " + shape.y() + ", " + shape.z();
    }

    private static String template(Template text) {
        return quote(text.format())
                + text.types().stream().map(type -> ", " + type + ".class").collect(Collectors.joining());
    }

    private static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        text.chars().forEach(letter -> {
            if (letter == '"' || letter == '\\') quoted.append('\\').append((char) letter);
            else if (letter < ' ') quoted.append("\\0").append(letter / 8).append(letter % 8);
            else quoted.append((char) letter);
        });
        return quoted.append('"').toString();
    }
}
