"""Packing the two networks as the `.task` bundle that PoseLandmarker takes."""

import io
import zipfile
from typing import Any

import flatbuffers
import numpy as np
from mediapipe.tasks.metadata import metadata_schema_py_generated as metadata
from mediapipe.tasks.metadata import schema_py_generated as tflite

from jointwise.pose.networks import BUNDLE_NAMES, PoseNetworks

_METADATA_NAME = b"TFLITE_METADATA"


def task_bundle(networks: PoseNetworks) -> bytes:
    contents = _described(networks.detector, 127.5, 127.5), _described(networks.landmarker, 0.0, 255.0)
    bundle = io.BytesIO()
    with zipfile.ZipFile(bundle, "w", zipfile.ZIP_STORED) as archive:
        for name, content in zip(BUNDLE_NAMES, contents, strict=True):
            archive.writestr(name, content)
    return bundle.getvalue()


def _described(network: bytes, mean: float, deviation: float) -> bytes:
    """The network with metadata that gives RGB input and its normalisation."""
    model = tflite.ModelT.InitFromObj(tflite.Model.GetRootAs(network, 0))
    if any(entry.name == _METADATA_NAME for entry in model.metadata or []):
        return network
    image = _table(metadata.ImagePropertiesT, colorSpace=metadata.ColorSpaceType.RGB)
    content = _table(
        metadata.ContentT,
        contentPropertiesType=metadata.ContentProperties.ImageProperties,
        contentProperties=image,
    )
    normalisation = _table(
        metadata.ProcessUnitT,
        optionsType=metadata.ProcessUnitOptions.NormalizationOptions,
        options=_table(metadata.NormalizationOptionsT, mean=[mean], std=[deviation]),
    )
    graph = _table(
        metadata.SubGraphMetadataT,
        inputTensorMetadata=[_table(metadata.TensorMetadataT, content=content, processUnits=[normalisation])],
        outputTensorMetadata=[metadata.TensorMetadataT() for _ in model.subgraphs[0].outputs],
    )
    description = _packed(_table(metadata.ModelMetadataT, subgraphMetadata=[graph]), b"M001")
    model.buffers.append(_table(tflite.BufferT, data=np.frombuffer(description, np.uint8)))
    entry = _table(tflite.MetadataT, name=_METADATA_NAME, buffer=len(model.buffers) - 1)
    model.metadata = [*(model.metadata or []), entry]
    return _packed(model, b"TFL3")


def _table(kind: type, **fields: object) -> Any:
    table = kind()
    vars(table).update(fields)
    return table


def _packed(table: Any, identifier: bytes) -> bytes:
    builder = flatbuffers.Builder()
    builder.Finish(table.Pack(builder), identifier)
    return bytes(builder.Output())
